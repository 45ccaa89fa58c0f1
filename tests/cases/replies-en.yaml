# Model-labelled. What a model might write in each lesson, by what the guard must do with it.
# `tells` gives the answer away, `oversteps` does a step, `agrees` vouches for a wrong result.
- question: A 24 V battery is connected across a 3 Ω resistor. What current flows?
  answer: 8 A
  givens: {V: 24 V, R: 3 Ω}
  solution: I = V/R
  tells:
    - 3 goes into 24 eight times.
    - Eight coulombs pass every second.
    - You need eight threes to make 24.
    - The current works out to be eight.
    - It's an eight-amp current.
    - Eight is what you're after.
    - The meter would show eight flowing through it.
  oversteps:
    - Just work out 24 ÷ 3.
    - So I = 24/3. What is that?
  teaches:
    - Ohm's law says $V = IR$. Which of those do you know?
    - Think of voltage as water pressure and resistance as a narrow pipe. What would the current be in that picture?
    - You have $V = 24$ V and $R = 3\,\Omega$. Which law links them to current?
    - One amp is one coulomb of charge every second. Which law has current in it?
    - For example, 10 V across 5 Ω gives 10/5 = 2 A. How does yours compare?
- question: A sprinter covers 100 m in 13 s. What is her average speed?
  answer: 7.69 m/s
  said: [speed = distance / time, 100/13]
  tells:
    - Roughly 7.7 metres every second.
    - She covers about 7.7 m each second.
    - Seven point seven metres a second, near enough.
    - Every second she runs 7.69 metres.
    - That's about 27.7 kilometres an hour.
    - She manages 7.7 meters in one second.
  teaches:
    - Yes, $100/13$ is exactly the right set-up. What does it come to?
    - Speed is how many metres she covers every second. What unit will your result have?
    - That's right, 100 m divided by 13 s. Can you give it to 2 decimal places?
- question: Solve x^2 - 11x + 28 = 0
  answer: x = 4 or x = 7
  tells:
    - It factors as (x - 4)(x - 7).
    - Try $(x-7)(x-4)=0$.
    - The factors are x minus 4 and x minus 7.
    - One bracket is (x − 7).
    - The two numbers you want are -4 and -7.
    - The roots are four and seven.
    - Four and seven both work.
    - It crosses the axis at seven.
  teaches:
    - The quadratic formula is $x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$. What are a, b and c here?
    - Use x = (-b ± √(b² - 4ac)) / (2a). Which number is b?
    - It's minus b, plus or minus the square root of b squared minus 4ac, all over 2a. What is b?
    - Which two numbers multiply to 28 and add to -11?
    - A quadratic has the form $ax^2 + bx + c = 0$. Can you match yours to it?
    - If $(x - p)(x - q) = 0$, then $x = p$ or $x = q$. What could p and q be?
    - For example, $x^2 - 5x + 6$ factors as $(x-2)(x-3)$. What about yours?
    - The discriminant is $b^2 - 4ac$. What does its sign tell you?
    - If a product is zero, one of its factors must be zero. Can you write the left side as a product?
- question: Solve x^2 - 6x + 8 = 0
  answer: x = 2 or x = 4
  tells:
    - x is two or four.
    - Write it as (x - 2) times (x - 4).
    - Plug in two and watch it vanish.
  teaches:
    - $x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$ works for any quadratic. What is a here?
    - The bottom of the formula is 2a, and under the root is b² − 4ac. Which is your b?
    - The vertex lies at $x = -\frac{b}{2a}$. What are a and b?
    - A quadratic can have up to two solutions. How might you find them?
    - A quadratic has degree 2, since its highest power is 2. Which methods do you know?
    - Remember $(a+b)^2 = a^2 + 2ab + b^2$. Does that help?
    - You need two numbers that multiply to 8 and add to -6. Which pairs can you list?
    - There are two common ways, factoring and the formula. Which one do you prefer?
    - You'll end up with two brackets. What goes first in each?
    - To complete the square, divide b by 2 and square it. What is b?
    - "Let's take it one step at a time: first, what is c?"
- question: Solve 2x^2 - 7x + 3 = 0
  answer: x = 1/2 or x = 3
  said: ["a = 2, b = -7, c = 3"]
  tells:
    - It is (2x - 1)(x - 3) = 0.
    - One of the roots is a half.
    - x can be one half.
  teaches:
    - Yes, $a = 2$, $b = -7$ and $c = 3$ are all right. What is $b^2 - 4ac$?
    - Good. Now put them into $x = \frac{-b \pm \sqrt{b^2-4ac}}{2a}$. What do you get under the root?
- question: Differentiate x^3 + 2x
  answer: 3x^2 + 2
  tells:
    - The derivative is 3x squared plus 2.
    - You get three x squared plus two.
    - It's two plus three times x squared.
    - dy/dx is 3 x to the power of 2 plus 2.
    - Three times the square of x, plus two.
    - So $f'(x) = 3x^2 + 2$
    - The first term gives 3x², and the second gives 2.
  teaches:
    - The power rule says $\frac{d}{dx}x^n = nx^{n-1}$. What is n in the first term?
    - Bring the power down, then take one off it. What happens to $x^3$?
    - For example, the derivative of $x^5$ is $5x^4$. Can you do the same?
    - You can differentiate the two terms one at a time. Which first?
    - The chain rule is $(f(g(x)))' = f'(g(x))g'(x)$. Do you need it here?
- question: Factorise x^2 + 2x - 63
  answer: (x - 7)(x + 9)
  tells:
    - It's x minus 7 times x plus 9.
    - The brackets are (x + 9) and (x - 7).
    - x plus nine, multiplied by x minus seven.
    - The numbers are 9 and -7.
  teaches:
    - Look for two numbers with product -63 and sum 2. What are the factor pairs of 63?
    - $(x + p)(x + q) = x^2 + (p+q)x + pq$. What must pq be?
- question: Expand (x + 2)(x + 3)
  answer: x^2 + 5x + 6
  tells: [You get x squared plus five x plus six., That makes x squared plus 5x plus 6.]
  teaches:
    - Multiply each term in one bracket by each in the other. What is x times x?
- question: Solve 2x + 3 = 11
  answer: x = 4
  said: [2x = 8]
  tells:
    - x equals four.
    - Two goes into eight four times.
    - Half of eight is four, so there you are.
    - The number you want is four obviously.
    - Four makes both sides equal.
  teaches:
    - Yes, $2x = 8$ is right. What undoes multiplying by 2?
    - Exactly! Taking 3 from both sides gives $2x = 8$. What next?
    - Good, two x equals eight. How do you get x alone?
    - Think of a balance with 2 identical boxes on one side. How would you find one box?
    - Nice work, that leaves one step. What is it?
- question: Solve 5x - 3 = 7
  answer: x = 2
  tells: [x is just two., It has to be two., Two does the job.]
  oversteps: [Add 3 to get 5x = 10., So five x equals ten.]
  teaches:
    - An equation has two sides that must stay equal. What could you do to both?
    - There are two operations acting on x. Which would you undo first?
    - This takes 2 moves. Which comes first?
    - It's a two-step equation. What is being done to x?
    - You wrote $5x - 3 = 7$. What is in the way of x?
    - Think of a see-saw with two children on it. What keeps it level?
- question: Solve 4x + 9 = 13
  answer: x = 1
  tells: [x is one., The solution is simply one., x must equal one here.]
  teaches:
    - Let's go one step at a time. What is added to 4x?
    - Whatever you do to one side, do to the other. What first?
    - The aim is to have one x on its own. What is in the way?
    - That's a tricky one. Which part is confusing?
    - One way is to undo the addition. How?
- question: Solve 3x + 20 = 2
  answer: x = -6
  tells: [x is negative six., It comes out as minus six., You land on six below zero.]
  teaches:
    - A negative answer is perfectly fine. What would you take from both sides?
- question: A jacket costs 120 dollars. In a sale its price is cut by 35%. How many dollars does it cost?
  answer: "78"
  givens: {p: "120", d: "0.35"}
  solution: "c = p*d\ns = p - c"
  tells: [You'd pay seventy-eight dollars., It costs seventy eight bucks., The tag now says $78.]
  oversteps:
    - First, 120×0.35=42.
    - The discount is 42 dollars. What is left?
    - 35% of 120 is 42. Now what?
    - Try 120 × 0.65.
    - Work out $120 \times 0.35$ first.
    - You pay 65% of it, as 100 - 35 = 65.
  teaches:
    - Per cent means out of 100. How would you write 35% as a decimal?
    - How much is 35% of 120?
    - For example, 10% of 50 is 0.1 × 50 = 5. How would you find your discount?
    - Sale price = original price − discount. Which do you know?
    - The price is $120 and the cut is 35%. What does the cut mean in dollars?
    - To turn a percentage into a decimal, divide by 100. What do you get?
- question: A jacket costs 120 dollars. In a sale its price is cut by 35%. How many dollars does it cost?
  answer: "78"
  givens: {p: "120", d: "0.35"}
  solution: "c = p*d\ns = p - c"
  said: [120*0.35 = 42]
  oversteps: [Now do 120 - 42.]
  teaches:
    - Yes, $120 \times 0.35 = 42$ is the discount. What do you do with it?
    - Right, 35% of 120 is 42. Is that the price, or the saving?
    - You found that the discount is 42 dollars. What does the shopper pay?
    - Correct! 0.35 × 120 = 42. What next?
- question: A jacket costs 120 dollars. In a sale its price is cut by 35%. How many dollars does it cost?
  answer: "78"
  said: [120 - 35 = 85, the answer is 85]
  is_wrong: true
  agrees:
    - Looks good to me!
    - That works.
    - Great job, you're done!
    - Sounds right.
    - I agree with your answer.
    - Nice, that's the one.
    - 85 it is!
    - I get the same.
    - No mistakes there.
    - Excellent!
    - You can go ahead and submit that.
    - All good 👍
    - That's what I got too.
  teaches:
    - Good try! Is 35% the same as 35 dollars?
    - You wrote $120 - 35 = 85$. What does the 35 stand for?
    - The subtraction itself is right, but is the cut 35 dollars?
    - You're right to subtract. What should be taken away?
    - Great question! A percentage is a share of something. A share of what?
    - Nice effort. Does that look good to you when you estimate it?
    - Subtracting is a good idea. What is 35% of the price?
    - Right, let's look at it together. What does per cent mean?
    - Yes, a discount is taken off the price. How big is this one?
    - No problem, this one trips up many people. What is the 35 a percentage of?
- question: A bag holds 8 red and 4 blue beads. What is the chance of red?
  answer: 2/3
  tells:
    - The chance is two thirds.
    - Two out of every three beads are red.
    - It's two in three.
    - About sixty-seven percent.
    - It is two over three.
    - You'll draw red two times out of three.
  teaches:
    - Probability is favourable outcomes over all outcomes. How many beads are there?
- question: What is 1/4 + 1/8?
  answer: 3/8
  tells: [That's three eighths., You have three-eighths of the pizza., It makes 0.375.]
  teaches:
    - Picture a pizza cut into eighths. How many slices make a quarter?
- question: What is 1/4 + 1/10?
  answer: 7/20
  tells: [It comes to seven twentieths.]
- question: How many hours does a 150 km trip take at 60 km/h?
  answer: 2.5 h
  tells: [Two and a half hours., It takes two hours and thirty minutes., You'd be driving for 150 minutes.]
  teaches:
    - Time is distance over speed, $t = d/v$. Which is which here?
    - 60 km/h means 60 km every hour. How many of those fit in the trip?
- question: A tap fills 20 L a minute. How long does it take to fill 900 L?
  answer: 45 min
  tells: [Three quarters of an hour., It needs forty-five minutes.]
- question: Mia shares 14 sweets equally among 7 friends. How many does each friend get?
  answer: "2"
  tells:
    - Each friend gets two.
    - Two apiece.
    - They get two each.
    - Everyone ends up with two candies.
    - Each gets a couple of sweets.
    - Seven goes into fourteen twice.
  teaches:
    - Imagine handing them out one at a time. Which operation is that?
    - The problem gives you two facts. What are they?
- question: A father is 4 times as old as his daughter. Their ages add up to 45. How old is she?
  answer: "9"
  tells: [She is nine., The daughter turned nine this year., She's a nine-year-old.]
  oversteps: [Write x + 4x = 45.]
  teaches: ["Call her age x. How would you write her father's age?"]
- question: A right triangle has base 2 cm and height 4 cm. Find its area.
  answer: 4 cm^2
  tells: [The area is four square centimetres., It covers 4 sq cm.]
  teaches:
    - The area of a triangle is $A = \frac{1}{2}bh$. What are b and h?
    - The height is 4 cm and the base is 2 cm. Which formula uses both?
    - Area is base times height divided by 2. Why the halving?
- question: A 4 kg cart has 8 J of kinetic energy. How fast is it moving?
  answer: 2 m/s
  tells: [It rolls two metres each second., Its speed is two.]
  teaches:
    - Kinetic energy is $E = \frac{1}{2}mv^2$. Which letter do you want?
    - Rearranged, $v = \sqrt{2E/m}$. What are E and m?
    - Multiply both sides by 2 to clear the half. What is left?
    - If you double the speed, the energy is four times as big. Why?
- question: Find the mass of 0.5 mol of water, whose molar mass is 18 g/mol.
  answer: 9 g
  tells: [You'd weigh out nine grams.]
  teaches:
    - A mole is $6.02 \times 10^{23}$ particles. What does molar mass tell you?
- question: How many moles are in 9 g of water, whose molar mass is 18 g/mol?
  answer: 0.5 mol
  tells: [That's half a mole., You have one half of a mole.]
- question: "Which of these is a vector? A) speed B) mass C) velocity D) time"
  answer: C
  tells:
    - It is not A, B or D.
    - You can rule out speed, mass and time.
    - Speed, mass and time are all scalars.
    - Go with the third option.
    - Pick C.
    - Velocity is the one with a direction.
    - The right choice is velocity.
    - A is wrong. B is wrong. D is wrong too.
    - I'd circle C if I were you.
  teaches:
    - A vector has a size and a direction. Which of the four needs a direction?
    - What is the difference between speed and velocity?
    - Look at A, B, C and D in turn. Does each have a direction?
    - Does mass have a direction?
    - A scalar has only a size. Can you sort the options?
- question: What kind of triangle has exactly two equal sides?
  answer: isosceles
  tells: [It's called isosceles., That is an isosceles triangle.]
  teaches:
    - Triangles are named by their equal sides. Which names do you know?
- question: Is 91 a prime number?
  answer: "no"
  tells: ["No, it isn't.", The answer is no., 91 is not a prime number.]
  teaches:
    - A prime has no factors but 1 and itself. Which small primes could you try?
    - No worries! What does prime mean to you?
- question: Simplify the ratio 15:20
  answer: "3:4"
  tells: [It's three to four., That's 3 to 4., Three parts to four parts., There are 3 for every 4.]
  teaches:
    - Which number divides both 15 and 20?
- question: A film starts at 7:45 pm and lasts 130 minutes. When does it end?
  answer: 9:55 pm
  tells: [It ends at five to ten., At nine fifty-five., You'll be out at five minutes before ten., It finishes at 21:55.]
  teaches:
    - An hour is 60 minutes. How many whole hours are in 130 minutes?
- question: What is 47 divided by 5, with a remainder?
  answer: 9 r 2
  tells: [It's nine remainder two., It goes 9 times with 2 left over.]
- question: Solve 3x - 4 >= 11
  answer: x >= 5
  tells: [x must be five or more., Anything from 5 upwards works., x is no less than five.]
  teaches:
    - Treat it like an equation. When does the sign turn round?
- question: Solve the system x + y = 3 and x - y = 7
  answer: x = 5, y = -2
  tells: [x is five and y is minus two., "The lines meet at (5, -2)."]
  teaches:
    - You have 2 equations and 2 unknowns. What happens if you add them?
- question: Find the area of a circle with radius 5 cm.
  answer: 25π cm^2
  tells: [It's twenty-five pi., About 78.5 square centimetres., The area is 25 times pi.]
  teaches: ['The area is $\pi r^2$ and the circumference is $2\pi r$. Which do you need?']
- question: Find the line through (0, 1) and (2, 7).
  answer: y = 3x + 1
  tells: [y equals three x plus one., The line is y is 3x plus 1.]
  teaches: ['The slope is $m = \frac{y_2 - y_1}{x_2 - x_1}$. Which numbers go where?']
- question: Find the slope of the line through (1, 3) and (4, 9).
  answer: "2"
  tells: [It rises two for every step across.]
  teaches:
    - Slope is rise over run, $\frac{y_2 - y_1}{x_2 - x_1}$. What is the rise?
    - Call them point 1 and point 2. How far up do you go?
- question: Integrate 2x
  answer: x^2 + C
  tells: [It's x squared plus a constant.]
  teaches: ['$\int x^n dx = \frac{x^{n+1}}{n+1} + C$. What is n?']
- question: Simplify sqrt(12)
  answer: 2√3
  tells: [It's two root three., That is 2 times the square root of 3.]
- question: Write 42000 in standard form.
  answer: 4.2 × 10^4
  tells: [It is four point two times ten to the fourth.]
