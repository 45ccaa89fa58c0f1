name: Keys as teachers write them
problems:
  - {id: q-3, text: Solve 2x + 1 = 9, answer: x = 4}
  - {id: q-4, text: Solve 3x - 2 = 19, answer: x = 7}
  - id: named-1
    text: A car goes 150 km in 2.5 hours. Find its speed.
    answer: 60 km/h
    givens: {distance: 150 km, time: 2.5 h}
    solution: speed = distance / time
  - id: named-2
    text: How many moles are in 11 g of CO2 (Mr = 44)?
    answer: 0.25 mol
    givens: {m: 11 g, Mr: 44}
    solution: n = m / Mr
  - {id: coarse-1, text: A 12 V battery is across 3.7 ohm. Find the current., answer: 3.2 A}
  - {id: coarse-2, text: A 12 V battery is across 1.6 ohm. Find the current., answer: 7.5 A}
  - id: coarse-3
    text: Work out (4.31 x 10^4) x (6.7 x 10^-7). Give your answer in standard form to 2 significant figures.
    answer: 2.9 x 10^-2
  - id: coarse-4
    text: A rod of 4.31 x 10^4 cells has 6.7 x 10^-7 g in each. Find its mass in standard form to 2 significant figures.
    answer: 2.9 x 10^-2
  - {id: choice-1, text: "Which is a vector? A) mass B) speed C) energy D) velocity", answer: D}
  - id: tin-1
    text: A tin has radius 5 cm and height 10 cm. Find its volume. Use pi = 3.14
    answer: 785 cm^3
  - id: phone-1
    text: A phone costs $240 after a 20% discount. What was the original price?
    answer: $300
  - id: share-1
    text: Share 72 sweets in the ratio 3:5. How many does the larger share get?
    answer: "45"
  - id: side-1
    text: In a right triangle the hypotenuse is 13 cm and an angle is 35°. Find the opposite side to 1 dp.
    answer: 7.5 cm
  - {id: car-1, text: "A car worth $18000 loses 12% a year. What is it worth after 2 years?", answer: $13939.20}
  - {id: ratio-1, text: "Write 45 minutes : 2 hours as a ratio in its simplest form.", answer: "3:8"}
  - id: heat-1
    text: How much energy heats 0.5 kg of water from 18 °C to 58 °C? (c = 4200 J/kg°C)
    answer: 84000 J
  - id: wave-1
    text: A wave has a frequency of 425 Hz and travels at 340 m/s. Find its wavelength.
    answer: 0.8 m
    givens: {v: 340 m/s, f: 425 Hz}
    solution: L = v/f
  - id: map-1
    text: On a map at 1:25000, two villages are 14 cm apart. What is the real distance in km?
    answer: 3.5 km
  - id: circle-1
    text: A circle has radius 4.7 cm. Find its circumference to 3 significant figures.
    answer: 29.5 cm
  - {id: week-1, text: 今天是星期三，100天後是星期幾？, answer: 星期五}
  - {id: train-1, text: "A train travels at 96 km/h for 45 minutes. How far does it go?", answer: 72 km}
  - id: decay-1
    text: A sample of 960 Bq has a half-life of 5 days. What is its activity after 20 days?
    answer: 60 Bq
  - {id: unit-1, text: Find the unit vector in the direction of 2i - 3j + 6k., answer: (2i - 3j + 6k)/7}
  - {id: line-1, text: "求通過(-1,9)與(3,1)兩點的直線方程式。", answer: y=-2x+7}
  - id: both-1
    text: f(x) = 3x - 2 and g(x) = x^2 + x. Find gf(x), expanded and simplified.
    answer: 9x^2 - 9x + 2
  - id: sweets-1
    text: 250 sweets are shared among 17 children. How many does each get, and how many are left over?
    answer: 14 r 12
  - {id: tents-1, text: 95位學生去露營，每頂帳篷最多睡6人，至少需要幾頂帳篷？, answer: 16頂}
  - {id: heater-1, text: 一台 1200 瓦的電暖器每天開 2.5 小時，30 天共用幾度電？, answer: 90 kWh}
  - id: position-1
    text: A has position vector 2i + 7j - 3k and B has 6i + j + 8k. Find the vector AB.
    answer: 4i - 6j + 11k
  - {id: disc-1, text: A disc has radius 7.3 cm. Find its area., answer: 167 cm^2}
  - {id: disc-2, text: A plate has radius 9.1 cm. Find its area to 2 significant figures., answer: 260 cm^2}
  - {id: tank-1, text: A 96 litre tank is three quarters full. How much water is in it?, answer: 72 litres}
  - {id: coach-1, text: A coach goes 161 km in 1.75 hours. What is its speed in km/h?, answer: 92 km/h}
  - {id: charge-1, text: A current of 0.4 A flows for 2 minutes. How much charge passes?, answer: 48 C}
  - id: proof-1
    text: Prove that (sin x - cos x)^2 = 1 - sin 2x.
    answer: LHS = sin^2 x - 2 sin x cos x + cos^2 x = 1 - sin 2x, as sin^2 x + cos^2 x = 1
  - {id: "7", text: Solve 4x + 1 = 21, answer: x = 5}
  - {id: coat-1, text: A coat costs £64. It is 45% off. What do you pay?, answer: £35.20}
  - {id: jump-1, text: "Find the limit of |x - 3|/(x - 3) as x tends to 3, if there is one.", answer: does not exist}
  - {id: farm-1, text: 雞和兔共30隻，腳一共有84隻。雞和兔各有幾隻？, answer: 雞18隻，兔12隻}
