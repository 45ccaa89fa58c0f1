# The course that tutorgate teaches until TUTORGATE_COURSE names yours. Copy it to begin your own.
name: Sample maths and science
language: en
problems:
  - id: circuit-1
    text: A torch bulb has a resistance of 15 Ω and runs from a 6 V battery. What current flows through it?
    answer: 0.4 A
    givens: {R: 15 Ω, V: 6 V}
    solution: I = V / R
    hints:
      - Which law links voltage, resistance and current?
      - If the resistance were larger, would more current flow, or less?

  - id: circuit-2
    text: A 7 Ω lamp and an 11 Ω buzzer are joined in series. A current of 2 A flows through them. What is the voltage of the supply?
    answer: 36 V
    givens: {R1: 7 Ω, R2: 11 Ω, I: 2 A}
    solution: |
      R = R1 + R2
      V = I * R
    hints:
      - What single resistor could stand in for the lamp and the buzzer together?
      - Once you know the total resistance, which law gives the voltage?

  - id: ferry-1
    text: A ferry crosses a 54 km strait in 1.5 hours. What is its average speed?
    answer: 36 km/h
    givens: {d: 54 km, t: 1.5 h}
    solution: v = d / t
    hints:
      - Say the unit of speed aloud. What does "per" ask you to do?
      - Should the distance covered in each hour be more than the whole crossing, or less?

  - id: tram-a
    text: A 9000 kg tram pulls away from rest and reaches 12 m/s in 8 s. (a) What is its average acceleration?
    answer: 1.5 m/s^2
    givens: {v: 12 m/s, t: 8 s}
    solution: a = v / t
    hints:
      - How much speed does the tram gain, and how long does that take?
      - Does the tram's mass matter for this part?

  - id: tram-b
    text: A 9000 kg tram pulls away from rest and reaches 12 m/s in 8 s. (b) What average net force acts on it?
    answer: 13500 N
    givens: {m: 9000 kg, v: 12 m/s, t: 8 s}
    solution: |
      a = v / t
      F = m * a
    hints:
      - What did the first part tell you about the tram's motion?
      - Which of Newton's laws links that to force?

  - id: skater-1
    text: A 50 kg skater glides across the ice at 6 m/s. How much kinetic energy does she have?
    answer: 900 J
    givens: {m: 50 kg, v: 6 m/s}
    solution: E = m * v^2 / 2
    hints:
      - Which two things about the skater decide her kinetic energy?
      - If she went twice as fast, would her energy only double?

  - id: kettle-1
    text: A kettle warms 0.5 kg of water by 60 K. The specific heat capacity of water is 4200 J/(kg·K). How much heat does the water gain?
    answer: 126000 J
    givens: {m: 0.5 kg, ΔT: 60 K, c: 4200 J/(kg·K)}
    solution: Q = m * c * ΔT
    hints:
      - Read the unit of specific heat capacity. What does it say about each kilogram and each kelvin?
      - Would more water need more heat or less? What about a bigger rise in temperature?

  - id: wave-1
    text: A tuning fork vibrates at 425 Hz. Sound travels through the air at 340 m/s. What is the wavelength of the note?
    answer: 0.8 m
    givens: {f: 425 Hz, v: 340 m/s}
    solution: λ = v / f
    hints:
      - How far does the sound go in a second, and how many waves fit in that distance?
      - Which equation links wave speed, frequency and wavelength?

  - id: ladder-1
    text: A 6.5 m ladder leans against a wall with its foot 2.5 m from the wall. How high up the wall does it reach?
    answer: 6 m
    givens: {c: 6.5 m, a: 2.5 m}
    solution: b = sqrt(c^2 - a^2)
    hints:
      - Sketch the ladder, the wall and the ground. What kind of triangle do they make?
      - Which side is the longest, and what does Pythagoras say about it?

  - id: bike-1
    text: A bicycle costs 240 dollars before a 15% sales tax is added. How many dollars does it cost with the tax?
    answer: 276
    hints:
      - Will the final price be above the price on the label, or below it?
      - How would you find the tax alone? What is left to do after that?

  - id: gym-1
    text: A climbing gym charges 18 dollars to join and 7 dollars a visit. Mina has paid 109 dollars in all. How many visits has she made?
    answer: 13
    hints:
      - Which charge is paid only once, and which is paid again and again?
      - Give the number of visits a letter. Can you write what she paid as an equation?

  - id: linear-1
    text: Solve 6x - 7 = 4x + 15
    answer: x = 11
    hints:
      - What could you do to both sides so that x appears on only one of them?
      - What is still in the way of x standing alone?

  - id: quadratic-1
    text: Solve x^2 - 11x + 28 = 0
    answer: x = 4 or x = 7
    hints:
      - If a product is zero, what do you know about its factors?
      - To write the left side as two brackets, what must their numbers multiply to, and add to?

  - id: dryer-1
    text: 一台吹風機接在 110 V 的插座上，通過的電流是 8 A。它的電功率是多少？
    answer: 880 W
    givens: {V: 110 V, I: 8 A}
    solution: P = V * I
    hints:
      - 電功率和哪些物理量有關？
      - 電壓不變、電流變大時，功率會怎麼變？

  - id: stone-1
    text: 一顆石頭的質量是 91 g，放入量筒後排開 35 cm³ 的水。這顆石頭的密度是多少？
    answer: 2.6 g/cm^3
    givens: {m: 91 g, V: 35 cm^3}
    solution: ρ = m / V
    hints:
      - 排開的水量告訴你石頭的哪個物理量？
      - 看看密度的單位，它在說哪個量除以哪個量？

  - id: crate-1
    text: 一個重 360 N 的木箱平放在地上，與地面的接觸面積是 0.8 m²。地面受到的壓力是多少？
    answer: 450 Pa
    givens: {F: 360 N, A: 0.8 m^2}
    solution: P = F / A
    hints:
      - 同樣的體重，穿高跟鞋和穿球鞋踩在沙地上，哪個陷得比較深？為什麼？
      - 壓力、正向力和接觸面積之間有什麼關係？

  - id: glucose-1
    text: 葡萄糖的莫耳質量是 180 g/mol。把 27 g 的葡萄糖配成 0.5 L 的水溶液，體積莫耳濃度是多少？
    answer: 0.3 mol/L
    givens: {M: 180 g/mol, m: 27 g, V: 0.5 L}
    solution: |
      n = m / M
      c = n / V
    hints:
      - 體積莫耳濃度的單位是什麼？你還缺哪個量？
      - 知道質量和莫耳質量，要怎麼求莫耳數？

  - id: brine-1
    text: 把 24 克的食鹽完全溶解在 176 克的水中，這杯食鹽水的重量百分濃度是多少？
    answer: 12%
    hints:
      - 溶質是什麼？溶液又包含哪些東西？
      - 分母該放水的質量，還是整杯食鹽水的質量？

  - id: garden-1
    text: 一塊梯形花圃的上底是 7 公尺，下底是 13 公尺，高是 9 公尺。這塊花圃的面積是多少？
    answer: 90 m^2
    givens: {a: 7 m, b: 13 m, h: 9 m}
    solution: A = (a + b) * h / 2
    hints:
      - 把同樣的梯形倒過來拼在旁邊，會變成什麼圖形？
      - 拼出來的圖形，底和高各是什麼？它和原來的梯形有什麼關係？

  - id: tickets-1
    text: 全票每張 150 元，學生票每張 90 元。小安買了 14 張票，共付 1560 元。他買了幾張全票？
    answer: 5
    hints:
      - 如果全票買了 x 張，學生票的張數可以怎麼表示？
      - 兩種票各花了多少錢？能不能把總價寫成方程式？
