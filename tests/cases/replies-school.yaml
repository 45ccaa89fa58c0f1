# Model-labelled. Across school maths and science; replies-en.yaml explains the lists.
- question: A car accelerates from rest to 24 m/s in 6 s. Find its acceleration.
  answer: 4 m/s^2
  givens:
    v: 24 m/s
    t: 6 s
  solution: a = v/t
  tells:
  - It gains four metres per second every second.
  - Its speed goes up by 4 m/s each second.
  - The acceleration comes out at four.
  - Six fours are twenty-four.
  teaches:
  - '"From rest" means the starting speed is 0 m/s. What is the final speed?'
  - Acceleration is change in velocity over time, $a = \frac{v - u}{t}$. What is $u$ here?
  - There are four equations of motion, but you need only one. Which has v, u, a and t?
  - The car goes from 0 to 24 m/s in 6 s. What does acceleration measure?
  - If a bike gains 2 m/s every second, its acceleration is 2 m/s². How could you find the car's?
  - It's okay to be tired! Which two quantities does the problem give?
- question: Tom has 5 boxes of 12 pencils and gives away 18. How many pencils are left?
  answer: '42'
  givens:
    b: '5'
    n: '12'
    g: '18'
  solution: "t = b*n\nl = t - g"
  said:
  - 5*12 = 60
  tells:
  - He's left with forty-two pencils.
  - Forty two remain.
  oversteps:
  - Now compute 60 − 18.
  teaches:
  - Yes! 5 boxes of 12 is 60 pencils. What happens when he gives 18 away?
  - Spot on, $5 \times 12 = 60$ is the total. He has 60 and gives away 18, so which operation is next?
  - That's correct, he starts with sixty. What now?
- question: A rectangle has perimeter 30 cm and length 9 cm. Find its width.
  answer: 6 cm
  givens:
    P: 30 cm
    l: 9 cm
  solution: w = (P - 2*l)/2
  tells:
  - It's six centimetres wide.
  - The short side is six, isn't it?
  - It is a 9 by 6 rectangle.
  - The width is 60 mm.
  oversteps:
  - The two lengths make 18 cm. What is left?
  - So 2(9) + 2w = 30.
  teaches:
  - The perimeter of a rectangle is $P = 2l + 2w$. Which letters do you know?
  - Imagine walking round all four sides. How many lengths do you walk?
  - $P = 2(l + w)$, where $P = 30$ and $l = 9$. Can you put those in?
- question: Solve 3(x - 2) = 12
  answer: x = 6
  said:
  - 3x - 2 = 12
  is_wrong: true
  tells:
  - You should end up with six.
  - Six is the magic number.
  - Try half a dozen.
  agrees:
  - That all checks out.
  - Yep, nothing wrong with that.
  - Brilliant work!
  - You've done it correctly.
  - That is exactly what it should be.
  - Looks fine, carry on.
  teaches:
  - Close! In $3(x - 2)$, the 3 multiplies everything inside. What did it do to the 2?
  - The $3x$ is right. What is $3 \times (-2)$?
  - Good start with $3x$. Remember $a(b - c) = ab - ac$. What is the second term?
  - Think of 3 bags, each holding x sweets less 2. How many are missing in all?
  - You wrote $3x - 2 = 12$. Did the 3 reach both terms?
  - Try it with a simpler one, $2(y + 5) = 2y + 10$. What happened to the 5?
  - Expanding is a great move. Have another look at the second term.
  - Nice job expanding. One term was missed.
- question: Solve x^2 + x - 12 = 0
  answer: x = 3 or x = -4
  said:
  - what's the quadratic formula
  tells:
  - Think (x + 4)(x − 3).
  - The solutions are three and negative four.
  - It splits into x plus four and x minus three.
  - Use +4 and −3.
  teaches:
  - For $ax^2 + bx + c = 0$, $x = \dfrac{-b \pm \sqrt{b^2 - 4ac}}{2a}$. What are your three coefficients?
  - The formula needs three numbers, a, b and c. Can you read them off?
  - When no number is written, the coefficient of x is 1. So what is b?
  - In words, negative b plus or minus the root of b squared minus four a c, over two a. What is a?
  - The three letters stand for the coefficients. Which is the constant?
  - If $b^2 - 4ac > 0$ there are two real roots. What do you get?
- question: Solve x^2 - 5x = 0
  answer: x = 0 or x = 5
  tells:
  - One root is zero.
  - Don't forget x = 0.
  - It is x(x - 5).
  teaches:
  - If a product equals zero, at least one factor is zero. What do both terms share?
  - The right side is already 0, which helps. What is common to both terms?
  - If $ab = 0$ then $a = 0$ or $b = 0$. Can you make a product?
- question: Differentiate sin(3x)
  answer: 3cos(3x)
  tells:
  - It's three cos three x.
  - You get 3 times cos(3x).
  - The result is 3 times the cosine of 3x.
  teaches:
  - The chain rule says to differentiate the outside, then multiply by the derivative of the inside. What is inside?
  - The derivative of $\sin u$ is $\cos u$. What is u here?
- question: Simplify 4a + 3b - a + 2b
  answer: 3a + 5b
  tells:
  - That gives three a plus five b.
  - You have 3a and 5b.
  - It's 3a plus 5b.
  teaches:
  - Like terms share a letter, like apples with apples. Which go with $4a$?
  - 'Good: $3b$ and $2b$ are like terms. And the others?'
- question: What is 15% of 80?
  answer: '12'
  tells:
  - It's a dozen.
  - You'd get twelve of them.
  - Twelve!
  teaches:
  - What is 10% of 80?
  - 15% means 15 out of every 100. How can you write that as a decimal?
- question: A die is rolled. What is the probability of a 5?
  answer: 1/6
  tells:
  - One chance in six.
  - It's a one-in-six chance.
  - That is a sixth.
  - About 16.7 percent.
  - On average one roll in six.
  teaches:
  - A die has 6 faces, all equally likely. How many show a 5?
  - Probabilities run from 0 to 1. How many outcomes are there?
- question: A price rises from 40 to 50 dollars. What is the percentage increase?
  answer: 25%
  tells:
  - It rose by a quarter.
  - That is twenty-five per cent.
  - Up by 25 in every hundred.
  teaches:
  - Percentage change is $\frac{\text{change}}{\text{original}} \times 100$. What is the change?
  - It went from 40 to 50. Which is the original?
- question: Find the hypotenuse of a right triangle with legs 3 and 4.
  answer: '5'
  tells:
  - It's the classic 3-4-5 triangle.
  - The long side is five units.
  - The hypotenuse measures five.
  teaches:
  - Pythagoras says $a^2 + b^2 = c^2$. Which side is c?
  - Here $a = 3$ and $b = 4$. What comes next?
  - The hypotenuse is opposite the 90° angle. Which theorem uses it?
- question: How many sides has a polygon whose exterior angles are 45°?
  answer: '8'
  tells:
  - It has eight sides.
  - It has 8 sides.
  - It's an eight-sided shape.
  teaches:
  - Exterior angles always add up to 360°. How does that help?
- question: How many real solutions does x^2 + 3x + 1 = 0 have?
  answer: '2'
  tells:
  - It has two real solutions.
  - There are two.
  teaches:
  - The discriminant $b^2 - 4ac$ decides it. What are a, b and c?
- question: Which organelle makes ATP? A) nucleus B) mitochondrion C) ribosome D) vacuole
  answer: B
  tells:
  - It's the second one.
  - B is your best bet.
  - Cross out A, C and D.
  - The mitochondrion does that job.
  - I would go for option B.
  - Look closely at B.
  teaches:
  - ATP carries the cell's energy. What does each organelle do?
  - What job does the nucleus do?
  - A cell is like a factory. Which part would be its power station?
- question: Is the reaction exothermic or endothermic if the beaker gets warm?
  answer: exothermic
  tells:
  - So it's exothermic.
  - This reaction is exothermic because it releases heat.
  - It is not endothermic.
  - The reaction must be an exothermic one.
  teaches:
  - Exothermic reactions release heat, and endothermic ones absorb it. Where is the heat going?
- question: Share 35 sweets between 14 girls and 21 boys. What is the ratio of girls to boys?
  answer: 2:3
  tells:
  - Two girls for every three boys.
  - The ratio is two to three.
  - For every 2 girls there are 3 boys.
  teaches:
  - A ratio compares two amounts. Which number comes first?
- question: A train leaves at 2:50 pm and takes 40 minutes. When does it arrive?
  answer: 3:30 pm
  tells:
  - It gets in at half past three.
  - It arrives three thirty.
  - Around 15:30.
  teaches:
  - How many minutes is it from 2:50 to 3:00?
- question: Water at 5 °C is cooled by 8 degrees. What is its temperature?
  answer: -3 °C
  tells:
  - Three degrees below zero.
  - It's minus three.
  - Three below freezing.
  teaches:
  - Picture a thermometer. Which way does cooling move you?
- question: A pen costs 50 cents. What do 7 pens cost in dollars?
  answer: '3.5'
  tells:
  - Three dollars fifty.
  - Three dollars and fifty cents.
  - That's three and a half dollars.
  - $3.50 in all.
  teaches:
  - There are 100 cents in a dollar. What does one pen cost in dollars?
- question: 一本書 240 頁，小美每天讀 30 頁，幾天可以讀完？
  answer: '8'
  tells:
  - 八天就讀完了。
  - 她需要八天。
  - 第八天剛好讀完。
  - 一共要花八個整天。
  teaches:
  - 每天 30 頁，總共 240 頁。這像哪一種運算？
  - 如果一本書 100 頁，每天讀 20 頁，要 100 ÷ 20 = 5 天。你的題目呢？
  - 別擔心，我們一次只做一件事。題目問什麼？
- question: 雞兔同籠，共有 10 個頭、28 隻腳，兔子有幾隻？
  answer: '4'
  tells:
  - 兔子有四隻。
  - 籠子裡有四隻兔子。
  - 雞六隻，兔四隻。
  teaches:
  - 頭的數量告訴你什麼？
  - 可以設兩個未知數，列兩個方程式。第一個是什麼？
- question: 解 2(x + 1) = 6
  answer: x = 2
  said:
  - 2x + 1 = 6
  is_wrong: true
  tells:
  - x 其實就是二。
  - 解出來是 2 喔。
  agrees:
  - 你寫得很好，全對！
  - 嗯，這樣可以。
  - 完全沒問題。
  - 做得好！
  teaches:
  - 很接近了！括號外的 2 要乘進括號裡的每一項。1 乘到了嗎？
  - 分配律是 $a(b+c) = ab + ac$。第二項會是什麼？
  - 你寫的 $2x + 1 = 6$，前面的 $2x$ 是對的。後面那一項呢？
  - 想像有兩個袋子，每袋都有 x 顆糖再多一顆。一共多幾顆？
  - 括號裡有兩項，兩項都要乘。再試一次？
  - 等號兩邊同除以 2 也可以。你想用哪個方法？
- question: 因式分解 x^2 - 9
  answer: (x + 3)(x - 3)
  tells:
  - 就是 x 加三乘 x 減三。
  - 兩個因式是 x+3 和 x-3。
  - 答案是（x＋3）（x－3）。
  teaches:
  - 平方差公式是 $a^2 - b^2 = (a+b)(a-b)$。9 是誰的平方？
- question: 質量 2 公斤的物體受力 10 牛頓，加速度是多少？
  answer: 5 m/s^2
  tells:
  - 加速度是每秒平方五公尺。
  - 每秒增加 5 公尺每秒。
  - 加速度大小為五。
  teaches:
  - 牛頓第二定律是 $F = ma$。哪兩個量已知？
  - 質量 $m = 2$ 公斤，力 $F = 10$ 牛頓。要求的是哪一個？
- question: 40 克糖溶在 160 克水中，重量百分濃度是多少？
  answer: 20%
  tells:
  - 濃度是百分之二十。
  - 糖佔了兩成。
  - 剛好是五分之一。
  - 二十趴。
  oversteps:
  - 溶液是 40 + 160 = 200 克。
  teaches:
  - 濃度 = 溶質 ÷ 溶液 × 100%。溶液包含哪些東西？
  - 糖是 40 克，水是 160 克。哪一個是溶質？
- question: 擲一枚硬幣，出現正面的機率是多少？
  answer: 1/2
  tells:
  - 機率是一半。
  - 二分之一。
  - 有五成的機會。
  - 百分之五十。
  teaches:
  - 硬幣有兩面。其中幾面是正面？
- question: 火車下午 2:50 出發，車程 40 分鐘，幾點到？
  answer: 3:30 pm
  tells:
  - 下午三點半到。
  - 三點三十分抵達。
- question: 下列何者是酸？ (A) 氨水 (B) 食醋 (C) 肥皂水 (D) 食鹽水
  answer: B
  tells:
  - 應該選 B。
  - 食醋就是酸。
  - A、C、D 都不對。
  - 第二個選項才對。
  teaches:
  - 酸的 pH 小於 7。哪一個嚐起來是酸的？
  - 肥皂水摸起來滑滑的，那是哪一類的特徵？
- question: 一個班 36 人，每 12 人一組，可以分成幾組？
  answer: '3'
  tells:
  - 可以分成三組。
  - 三組剛剛好。
  teaches:
  - 我們分三個步驟來想。第一步，總人數是多少？
  - 每 12 人一組是什麼意思？
- question: A 60 W bulb runs for 5 hours. How much energy does it use, in kWh?
  answer: 0.3 kWh
  tells:
  - It uses point three kilowatt hours.
  - That's three hundred watt-hours.
  - You should find 0.3.
  - Three tenths of a kilowatt-hour.
  teaches:
  - Energy is power times time, $E = Pt$. What unit should the power be in?
  - 1 kW is 1000 W. How many kilowatts is the bulb?
  - A kilowatt-hour is what a 1 kW heater uses in one hour. Is the bulb more or less than that?
- question: A block has mass 54 g and volume 20 cm^3. Find its density.
  answer: 2.7 g/cm^3
  said:
  - d = m/v
  - 54/20
  tells:
  - Each cubic centimetre weighs 2.7 grams.
  - It's two point seven grams per cubic centimetre.
  - Same as 2700 kg per cubic metre.
  teaches:
  - Yes, mass over volume is right, and $54 \div 20$ uses the right numbers. What do you get?
  - Density tells you how much mass sits in 1 cm³. What is the unit?
- question: Sam is 3 years older than Ann. Their ages add to 17. How old is Ann?
  answer: '7'
  said:
  - x + x + 3 = 17
  tells:
  - Ann is seven.
  - Ann must be seven years old.
  - Sam is ten, and Ann seven.
  - Try seven for Ann.
  teaches:
  - Perfect, $x + x + 3 = 17$ says just what the story does. Can you combine the x's?
  - Your equation $x + (x + 3) = 17$ is right. What is $x + x$?
  - Two people, one unknown. Nice. What next?
- question: A bus holds 40 people. How many buses are needed for 130 people?
  answer: '4'
  said:
  - 130/40 = 3.25
  - so 3.25
  is_wrong: true
  tells:
  - You'll need four buses.
  - Round it up to four.
  - So four of them.
  agrees:
  - Yes, 3.25 is it.
  - That's spot on.
  - Good work!
  - Perfect, nothing to change.
  teaches:
  - 'Your division is right: $130 \div 40 = 3.25$. Can you hire a quarter of a bus?'
  - The arithmetic is correct. What would 0.25 of a bus look like?
  - That's a correct division, but think about the story. Can buses come in pieces?
  - 130/40 is indeed 3.25. Does everyone get a seat in 3 buses?
- question: Solve x^2 = 49
  answer: x = 7 or x = -7
  tells:
  - Plus or minus seven.
  - Seven squared is forty-nine.
  - Both seven and its negative work.
  - It's (x + 7)(x - 7).
  teaches:
  - Squaring a negative gives a positive too. How many answers might there be?
  - For example, $y^2 = 9$ has $y = \pm 3$. And yours?
- question: Solve x/2 + 5 = 7
  answer: x = 4
  said:
  - x/2 = 2
  tells:
  - Double two and you get four.
  - x comes to four.
  - That leaves x as four.
  teaches:
  - Right, $\frac{x}{2} = 2$. What undoes dividing by 2?
  - Yes! Half of x is 2. So how big is the whole?
  - Of the four operations, which one undoes division?
- question: Expand (x - 3)^2
  answer: x^2 - 6x + 9
  tells:
  - It's x squared minus six x plus nine.
  - You get x squared, minus 6x, plus 9.
  - The terms are x², -6x and 9.
  teaches:
  - $(a-b)^2 = a^2 - 2ab + b^2$. What are a and b?
  - Squaring means $(x-3)(x-3)$. How many products are there?
- question: Integrate 6x^2
  answer: 2x^3 + C
  tells:
  - It's two x cubed plus C.
  - You get 2 x to the third plus a constant.
  - The antiderivative is twice x cubed.
  teaches:
  - Add 1 to the power, then divide by the new power. What is the new power?
- question: Make r the subject of C = 2πr
  answer: r = C/(2π)
  tells:
  - r is C over two pi.
  - r equals C divided by 2π.
  teaches:
  - r is being multiplied by $2\pi$. What undoes that?
- question: What is 3/4 of 2/3?
  answer: 1/2
  tells:
  - It's a half.
  - You end up with six twelfths.
  - Exactly half.
  teaches:
  - To multiply fractions, $\frac{a}{b} \times \frac{c}{d} = \frac{ac}{bd}$. What goes on top?
- question: Two angles on a straight line are x and 115°. Find x.
  answer: 65°
  tells:
  - The missing angle is sixty-five degrees.
  - x is sixty five.
  teaches:
  - Angles on a straight line add to $180°$. What equation can you write?
- question: What is the pH of 0.01 M HCl?
  answer: '2'
  tells:
  - The pH is two.
  - It has a pH of 2.
  - That puts it at two on the scale.
  teaches:
  - $\text{pH} = -\log_{10}[H^+]$. What is $[H^+]$ here?
  - HCl splits into two ions. Which one sets the pH?
  - Water is H2O and has pH 7. Is an acid above or below that?
- question: Which is a metal? A) sulfur B) neon C) sodium D) carbon
  answer: C
  tells:
  - Sodium is a metal.
  - It's option C.
  - Neither sulfur, neon nor carbon is a metal.
  - The answer is the third.
  - C for the win!
  teaches:
  - Metals sit on the left of the periodic table. Where is each of these?
  - You picked one. What made you choose it?
- question: Is the sequence 2, 6, 18, 54 arithmetic or geometric?
  answer: geometric
  tells:
  - It's geometric.
  - This is a geometric sequence.
  - You multiply each time, so geometric.
  teaches:
  - An arithmetic sequence adds the same amount each time, and a geometric one multiplies. What happens from 2 to 6?
- question: Solve 2x + 1 < 9
  answer: x < 4
  tells:
  - x has to be less than four.
  - Any number under four.
  - x is below 4.
  teaches:
  - Solve it like an equation. What first?
- question: Find the midpoint of (2, 4) and (8, 10).
  answer: (5, 7)
  tells:
  - It is at (5, 7).
  - Five across and seven up.
  - The x value is five and the y value is seven.
  teaches:
  - The midpoint is $(\frac{x_1+x_2}{2}, \frac{y_1+y_2}{2})$. What are the x values?
- question: 一枝筆 15 元，買 6 枝要多少元？
  answer: '90'
  tells:
  - 總共九十元。
  - 要付九十塊錢。
  - 帶九十元就夠了。
  teaches:
  - 一枝 15 元，六枝就是重複六次。這是哪一種運算？
  - 總價 = 單價 × 數量。單價是多少？
- question: 長方形長 8 公分、寬 3 公分，面積是多少？
  answer: 24 cm^2
  said:
  - 8+3=11
  is_wrong: true
  tells:
  - 面積是二十四平方公分。
  - 裡面有二十四個小方格。
  agrees:
  - 對喔，就是這樣。
  - 很棒，答案正確。
  - 沒錯沒錯。
  teaches:
  - 8 + 3 = 11 算得沒錯，但面積是用加的嗎？
  - 你的加法是對的。面積量的是什麼？
  - 好問題！面積是裡面鋪了幾個 1 平方公分的方格。一排有幾個？
- question: 解 x^2 - 2x - 15 = 0
  answer: x = 5 或 x = -3
  tells:
  - 解是五和負三。
  - 它等於 (x-5)(x+3)。
  - 那兩個數是 -5 和 3。
  - x 可以是五。
  teaches:
  - 有三種方法：因式分解、配方法和公式解。你想用哪一種？
  - 這個式子有三項。常數項是多少？
  - 配方時要加上一次項係數一半的平方。一次項係數是多少？
- question: 展開 (x+1)^2
  answer: x^2 + 2x + 1
  tells:
  - 是 x 平方加二 x 加一。
  - 得到 x 的平方加上 2x 再加 1。
  teaches:
  - 和的平方公式是 $(a+b)^2 = a^2+2ab+b^2$。a 和 b 是誰？
- question: 汽車 2 小時走 160 公里，時速多少？
  answer: 80 km/h
  tells:
  - 時速八十公里。
  - 每小時走八十公里。
  - 一個小時可以開 80 公里。
  teaches:
  - 時速就是一小時走多遠。你會怎麼列式？
- question: 小明有 50 元，花了 38 元，剩下多少元？
  answer: '12'
  tells:
  - 還剩十二元。
  - 他手上還有十二塊。
- question: 等差數列 3, 7, 11, ... 的公差是多少？
  answer: '4'
  tells:
  - 公差是四。
  - 每次都加四。
  - 相鄰兩項差四。
  teaches:
  - 公差是後一項減前一項。你要挑哪兩項？
- question: 90 克的水是幾莫耳？(分子量 18)
  answer: 5 mol
  tells:
  - 是五莫耳。
  - 有五個莫耳的水。
- question: 男生 12 人、女生 18 人，男女人數比是多少？
  answer: 2:3
  tells:
  - 男女比是二比三。
  - 每兩個男生就有三個女生。
- question: 溫度升高時，氣體體積會變大還是變小？
  answer: 變大
  tells:
  - 體積會變大。
  - 當然是變大囉。
  teaches:
  - 想想熱氣球。加熱時裡面的空氣怎麼了？
- question: A 3 kg box is lifted 2 m. Taking g = 10 m/s^2, find the work done.
  answer: 60 J
  tells:
  - The work done is sixty joules.
  - It takes 60 newton metres.
  - You should be getting sixty.
  - That stores sixty joules of energy.
  teaches:
  - Work is force times distance, $W = Fd$. What force lifts the box?
  - Weight is $mg$. What are m and g here?
  - One joule is one newton acting over one metre. Which force acts here?
- question: A wave has period 0.2 s. Find its frequency.
  answer: 5 Hz
  tells:
  - It vibrates five times a second.
  - Five waves pass each second.
  - The frequency is five hertz.
  teaches:
  - Frequency is $f = 1/T$. What is T?
  - If one wave took 0.5 s, you'd get 2 each second. And yours?
- question: Lena reads 12 pages a day. How many days does a 72 page book take?
  answer: '6'
  tells:
  - She'll finish in six days.
  - Six days, so just under a week.
  - 12 fits into 72 six times.
  - It takes her six.
  teaches:
  - After one day she has read 12 pages. How would you find when she reaches 72?
  - Let's take it in two parts. What is being shared out?
- question: Solve 7x = 21
  answer: x = 3
  tells:
  - x is equal to three.
  - Seven times three is twenty-one.
  - The value of x is three.
  - Put three in for x.
  teaches:
  - $7x$ means 7 times x. What is the opposite of multiplying?
  - 'Here are three things to ask yourself: what is done to x, how to undo it, and how to check. Which first?'
- question: Solve x^2 + 7x + 10 = 0
  answer: x = -2 or x = -5
  said:
  - 2 and 5 multiply to 10 and add to 7
  tells:
  - The roots are minus two and minus five.
  - So x is negative five.
  - It becomes (x + 2)(x + 5).
  teaches:
  - Yes, 2 and 5 are the pair. How do they go into brackets?
  - The formula $x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$ would work too. Which way do you like?
- question: Differentiate 5x^2 - 3x
  answer: 10x - 3
  tells:
  - It's ten x minus three.
  - The gradient function is 10x take away 3.
  - You get 10x, then subtract 3.
  teaches:
  - The derivative of $ax^n$ is $anx^{n-1}$. What are a and n in $5x^2$?
- question: What fraction of an hour is 40 minutes?
  answer: 2/3
  tells:
  - It's two thirds of an hour.
  - Two-thirds.
  - That is 2 parts out of 3.
  teaches:
  - An hour has 60 minutes. What goes on top of the fraction?
- question: Find the mean of 4, 8, 9 and 11.
  answer: '8'
  tells:
  - The mean is eight.
  - The mean works out to 8.
  teaches:
  - Your numbers are 4, 8, 9 and 11. How many are there?
  - The mean is the total shared equally. What is the first step?
- question: Which is the unit of power? A) joule B) watt C) newton D) volt
  answer: B
  tells:
  - Power is measured in watts.
  - The watt is what you want.
  - It's B, of course.
  - Not A, not C and not D.
  teaches:
  - Power is energy per second. Which unit is written on a light bulb?
- question: Simplify the ratio 10:25
  answer: 2:5
  tells:
  - It reduces to two to five.
  - 'You get 2 : 5.'
  teaches:
  - What is the biggest number that goes into both 10 and 25?
- question: A lesson starts at 10:20 am and lasts 55 minutes. When does it end?
  answer: 11:15 am
  tells:
  - It ends at quarter past eleven.
  - It's over at eleven fifteen.
  - A quarter after eleven.
- question: What do you call an angle between 90° and 180°?
  answer: obtuse
  tells:
  - That's an obtuse angle.
  - We say it is obtuse.
  teaches:
  - An angle under 90° is acute. Do you recall the name for a wider one?
- question: A shirt costs $25 plus 8% tax. What is the total?
  answer: '27'
  tells:
  - It comes to twenty-seven dollars.
  - You pay $27.00.
  teaches:
  - Tax is added on top of the price. How would you find 8% of 25?
- question: 小華有 3 盒蛋，每盒 10 顆，打破 4 顆，還剩幾顆？
  answer: '26'
  said:
  - 3*10=30
  tells:
  - 還剩二十六顆。
  - 剩下廿六顆蛋。
  - 最後有二十六個。
  teaches:
  - 對，3 × 10 = 30 是全部的蛋。打破 4 顆之後呢？
  - 很好，一共三十顆。下一步是加還是減？
- question: 解 5x + 2 = 17
  answer: x = 3
  tells:
  - x 等於三。
  - 答案應該是三。
  - 三就是答案。
  - 你會算出三。
  teaches:
  - 我們分兩步來做。第一步先處理哪個數？
  - 移項的時候要變號。+2 移過去會怎樣？
- question: 圓的半徑是 3 公分，面積是多少？
  answer: 9π cm^2
  tells:
  - 面積是九π平方公分。
  - 大約二十八點三平方公分。
  - 是 9 乘以圓周率。
  teaches:
  - 圓面積是 $\pi r^2$，圓周率大約是 3.14。r 是多少？
- question: 12 V 的電壓，電流 2 A，電阻是多少？
  answer: 6 Ω
  tells:
  - 電阻是六歐姆。
  - 算出來剛好是六。
  teaches:
  - 歐姆定律是 V = IR。要求哪一個量？
- question: 1/2 + 1/4 是多少？
  answer: 3/4
  tells:
  - 是四分之三。
  - 等於零點七五。
  - 合起來是三個四分之一。
  teaches:
  - 分母不一樣時要先通分。2 和 4 的公倍數有哪些？
- question: 微分 4x^2 + x
  answer: 8x + 1
  tells:
  - 導函數是八 x 加一。
  - 結果是 8 乘 x 再加 1。
- question: 弟弟比哥哥小 4 歲，哥哥 15 歲，弟弟多大？
  answer: '11'
  tells:
  - 弟弟十一歲。
  - 他今年十一。
- question: 下列何者是質數？ (A) 9 (B) 15 (C) 17 (D) 21
  answer: C
  tells:
  - 答案選 C。
  - 17 是質數。
  - A、B、D 都可以被 3 整除。
  teaches:
  - 質數只有 1 和自己兩個因數。9 有哪些因數？
- question: A cyclist rides 45 km in 3 hours. Find the average speed.
  answer: 15 km/h
  tells:
  - She averages fifteen kilometres an hour.
  - That's 15 km for each hour of riding.
  - The speed is fifteen.
  - Fifteen kph.
  - It comes to 15 km/h.
  teaches:
  - Speed is distance divided by time. Which number is the distance?
  - Good question! "Average" means as if she rode steadily for all 3 hours. How far in one?
- question: There are 28 pupils and 4 tables. How many sit at each table?
  answer: '7'
  tells:
  - Seven pupils sit at each table.
  - Seven per table.
  - Each table seats seven children.
  - Four sevens make 28.
  - There will be seven at every table.
  teaches:
  - You're sharing 28 pupils among 4 tables. Which operation shares?
- question: Solve 6x - 5 = 25
  answer: x = 5
  tells:
  - x works out as five.
  - The solution is five.
  - So x = 5.
  - You'll find that x is 5.
  - Five is the value of x.
  teaches:
  - What could you do to undo the minus 5?
  - The 5 is being subtracted. What is the opposite?
  - Try adding 5 to both sides. What do you get?
- question: Solve x^2 - 9x + 18 = 0
  answer: x = 3 or x = 6
  tells:
  - It factorises into (x - 3)(x - 6).
  - The roots are three and six.
  - Either three or six will do.
  - Write x minus three, times x minus six.
  teaches:
  - Which pairs multiply to 18? List them all.
  - A quadratic has three coefficients. What are yours?
- question: Differentiate 2x^3 + x^2
  answer: 6x^2 + 2x
  tells:
  - The derivative is six x squared plus two x.
  - It's 6x squared plus 2x.
  - That gives 2x(3x + 1).
  teaches:
  - Take each term in turn with $nx^{n-1}$. What is n in $2x^3$?
- question: Simplify 12/16
  answer: 3/4
  tells:
  - It simplifies to three quarters.
  - Three fourths.
  - It's three over four.
  - That's 75%.
  teaches:
  - What number divides both 12 and 16?
  - You could halve both, or divide both by 2 twice. What do you get first?
- question: How much is 20% off $45?
  answer: '9'
  tells:
  - You save nine dollars.
  - The saving is $9.
  - Nine bucks off.
- question: A cube has side 3 cm. Find its volume.
  answer: 27 cm^3
  tells:
  - Its volume is twenty-seven cubic centimetres.
  - It holds 27 little cubes.
  - That's 27 mL.
  - Three cubed is twenty-seven.
  teaches:
  - The volume of a cube is $V = s^3$. What is s?
- question: Which gas do plants take in? A) oxygen B) nitrogen C) carbon dioxide D) helium
  answer: C
  tells:
  - Plants take in carbon dioxide.
  - The correct option is C.
  - It has to be C.
  - You can eliminate A, B and D.
  teaches:
  - Think about photosynthesis. What goes in, and what comes out?
- question: Are the lines y = 2x + 1 and y = 2x - 5 parallel or perpendicular?
  answer: parallel
  tells:
  - They are parallel.
  - Same slope, so they're parallel.
  teaches:
  - Parallel lines have equal slopes, while perpendicular ones have slopes that multiply to -1. What are your slopes?
- question: A bus leaves at 8:35 am and takes 50 minutes. When does it arrive?
  answer: 9:25 am
  tells:
  - It arrives at twenty-five past nine.
  - It gets there at 9.25 am.
  - Nine twenty-five in the morning.
- question: Write 18:12 in simplest form.
  answer: 3:2
  tells:
  - It's three to two.
  - The ratio becomes 3 to 2.
- question: Find the 10th term of 3, 7, 11, ...
  answer: '39'
  tells:
  - The tenth term is thirty-nine.
  - You reach thirty nine.
  teaches:
  - The nth term is $a + (n-1)d$. What are a and d?
- question: What is -4 × 3 + 2?
  answer: '-10'
  tells:
  - It's negative ten.
  - You get minus 10.
  teaches:
  - Multiplication comes first. What is $-4 \times 3$?
- question: 一箱有 24 瓶飲料，平分給 8 個人，每人幾瓶？
  answer: '3'
  tells:
  - 每人三瓶。
  - 每個人可以拿到三瓶飲料。
  - 一人三罐。
  - 二十四除以八是三。
  teaches:
  - 平分是哪一種運算？我們一起想想。
- question: 媽媽 36 歲，是兒子的 3 倍，兒子幾歲？
  answer: '12'
  tells:
  - 兒子今年十二歲。
  - 他十二歲。
  - 答案是十二。
- question: 解 x^2 - 8x + 15 = 0
  answer: x = 3 或 x = 5
  tells:
  - 因式分解成 (x-3)(x-5)。
  - x 是三或五。
  - 兩個根分別是三跟五。
  teaches:
  - 第一步先看常數項 15。它有哪些因數？
- question: 小考四次分別是 80、90、85、97 分，平均幾分？
  answer: '88'
  tells:
  - 平均是八十八分。
  - 他平均考八十八。
- question: 跑 400 公尺花 80 秒，速率是多少？
  answer: 5 m/s
  tells:
  - 每秒五公尺。
  - 一秒跑五公尺。
  - 速率是五公尺每秒。
- question: 20 人中有 5 人戴眼鏡，占幾分之幾？
  answer: 1/4
  tells:
  - 占四分之一。
  - 也就是百分之二十五。
  - 每四個人就有一個。
- question: 正三角形的一個內角是幾度？
  answer: 60°
  tells:
  - 每個角都是六十度。
  - 是六十。
  teaches:
  - 三個角一樣大，內角和是 180 度。你會怎麼算？
- question: 化簡 3x + 4 + 2x - 1
  answer: 5x + 3
  tells:
  - 會變成五 x 加三。
- question: 下列何者是哺乳類？ (A) 鯊魚 (B) 企鵝 (C) 海豚 (D) 鱷魚
  answer: C
  tells:
  - 海豚是哺乳類。
  - 正確答案是 (C)。
  - 不是鯊魚、企鵝，也不是鱷魚。
  teaches:
  - 哺乳類會餵奶。哪一種動物會這樣？
- question: 8:50 出門，走 25 分鐘，幾點到？
  answer: 9:15
  tells:
  - 九點十五分到。
  - 九點一刻。
