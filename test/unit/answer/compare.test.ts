import assert from 'node:assert/strict';
import { sameAnswer, valueOf } from '../../../src/answer/compare/compare';

/** A case a line: an answer, a relation and a gold answer. `==` holds both ways, `=>` only as written, and `!=` neither. */
function check(cases: string): void {
  for (const line of cases.trim().split(/\n\s*/)) {
    const [answer, relation, gold] = line.split(/ {2}(==|=>|!=) {2}/) as [string, string, string];
    it(line, () => {
      const passes = [sameAnswer(answer, gold) === true, sameAnswer(gold, answer) === true];
      assert.deepEqual(passes, [relation !== '!=', relation === '==']);
    });
  }
}

describe('comparing answers', () => {
  describe('numbers', () =>
    check(String.raw`
      0.75  ==  \frac{3}{4}
      \dfrac68  ==  3/4
      ¾  ==  .75
      2 1/2  ==  2\tfrac{1}{2}
      2½  ==  2.50
      -\frac{1}{2}  ==  \frac{-1}{2}
      -2\frac{1}{2}  ==  -2.5
      \frac{1}{-2}  ==  −0.5
      0.\overline{3}  ==  1/3
      0.1\overline{6}  ==  \frac16
      0.333333  ==  1/3
      0.33  !=  1/3
      1.414214  ==  \sqrt2
      1.41  !=  \sqrt2
      0.30000000000000004  ==  0.3
      0.000001  !=  0.0000012
      1.5e3  ==  1.5 \times 10^{3}
      6.02 x 10^23  ==  602000000000000000000000
      2.5 × 10⁻³  ==  0.0025
      1,234,567  ==  1234567
      10,\!080  ==  10{,}080
      12 500  ==  12\,500
      007  ==  7
      +5  ==  5.
      -0  ==  0
      ４２  ==  **42**
      12345678901234567890  !=  12345678901234567891
      1000000.5  !=  1000000.6
      23  !=  2 3
      -7  !=  7
      forty-two  ==  42
      Two hundred and five  ==  205
      negative seven  ==  -7
      two thirds  ==  2/3
      one and a half  ==  1.5
      2 million  ==  2,000,000
      $1.5 billion  ==  1500000000
      $12.5k  ==  12'500
      3^{\text{rd}}  ==  3
      三百零五  ==  305
      二零二三  ==  2023
      twenty-fifth  ==  25
      twenty-fifth  !=  4
      twenty fifths  ==  4
      one two  !=  3
      one thousand, two hundred and sixty-five  ==  1265
      3,5  ==  3.5
      1,2  !=  1,20
      2 dozen  ==  24
      3 \text{ more than } x  !=  3
      3万  ==  30000
      2 million  !=  2
      3 \text{ and a half}  ==  3.5
      3 fourths  !=  3
      4343_6  ==  4343_{6}
      4343  ==  4343_6
      4343_7  !=  4343_6
      3:4  ==  \frac{3}{4}
      3:4  !=  4:3
      7 \pmod{10}  ==  7
      3 \pmod 5  !=  3 \pmod 7`));

  describe('units', () =>
    check(String.raw`
      \$1,200.00  ==  1200
      €5  ==  5
      Rs. 750  ==  750
      \$0.50  ==  50 \text{ cents}
      25\%  ==  25
      25\%  ==  0.25
      25 percent  ==  \frac14
      25\%  !=  0.25\%
      25  !=  0.25
      33\frac{1}{3}\%  ==  1/3
      70^\circ  ==  70
      70^{\circ}  ==  70 \text{ degrees}
      30°  ==  \frac{\pi}{6}
      30  !=  \frac{\pi}{6}
      -7°C  ==  -7
      42\ \mathrm{cm^2}  ==  42 \text{ square centimeters}
      15\mbox{ cm}^2  ==  15
      12\pi \text{ square units}  ==  12\pi
      \frac{270}7\text{ degrees}  ==  270/7
      9.8 \text{ m/s}^2  ==  9.8
      420g  ==  420
      5 \text{ cm}  !=  5 \text{ m}
      90 minutes  ==  1.5 hours
      3 hours and 24 minutes  ==  204 minutes
      3 hours 24 minutes  !=  3
      12 apples  ==  12
      approximately 12  ==  12
      12 or more  !=  12
      at least 12  !=  12
      3 squared  !=  3
      4:30  ==  4:30 \text{ p.m.}
      16:30  ==  4:30 PM
      4:30 am  !=  4:30 pm
      4:30  !=  4
      4:30  !=  2:15`));

  describe('algebra', () =>
    check(String.raw`
      \sqrt{8}  ==  2\sqrt2
      2√3  ==  sqrt(12)
      3 times the square root of 2  ==  3\sqrt{2}
      \frac{1}{\sqrt{2}}  ==  \frac{\sqrt2}{2}
      \frac{1}{\sqrt2+1}  ==  \sqrt2-1
      \sqrt{3+2\sqrt2}  ==  1+\sqrt2
      \sqrt[3]{-8}  ==  -2
      8^{2/3}  ==  4
      3\sqrt{2}  !=  3
      3\sqrt{2}  !=  2\sqrt{3}
      2\pi  !=  2
      3.14  !=  \pi
      \frac{\pi}{2}  ==  0.5π
      pi/4  ==  \frac14\pi
      2^10  ==  1024
      2**10  ==  4^5
      2^(-3)  ==  1/8
      -2^2  ==  -4
      2^{2021} \cdot 2  ==  4^{1011}
      2^{2021}+1  !=  2^{2021}
      10^{20}+\sqrt2  !=  10^{20}+\sqrt3
      10^{15}\sqrt2 - 10^{15}\sqrt2  !=  7
      10^{20}\sin\pi  !=  7
      10^{-500}  !=  0
      10^{-20}\sqrt2  !=  0
      \frac{10!}{6}  ==  604800
      \binom{10}{3}  ==  120
      \binom{n}{2}  ==  \frac{n(n-1)}{2}
      \log_2 8  ==  3
      \ln 8  ==  3\ln 2
      \log 2  !=  \ln 2
      \lfloor \log_2 8 \rfloor  ==  3
      \sin 30^\circ  ==  1/2
      \sin\pi  ==  0
      \tan^{-1}(1)  ==  \frac{\pi}{4}
      2\sin x\cos x  ==  \sin 2x
      e^{i\pi}  ==  -1
      2e-1  !=  2e
      \frac{1}{e}  ==  e^{-1}
      (1+i)^2  ==  2i
      \frac{1}{i}  ==  -i
      3+4i  !=  3-4i
      5i  !=  5
      (x-2)(x+3)  ==  x^2+x-6
      x² + 2x + 1  ==  (x+1)^2
      \frac{x^2-1}{x-1}  ==  x+1
      2CR+C  ==  C + 2RC
      ab+c  ==  c+ba
      a+c  !=  2b
      a_1+2a_2  ==  2a_{2}+a_{1}
      a_1+2a_2  !=  2a_1+a_2
      x+1  !=  y+1
      3x  !=  3
      2k  !=  2
      2 abc  !=  2
      4zyx  ==  4 x y z
      \frac1{\sqrt3}  ==  \frac{\sqrt 3}3
      {2n \choose n}  ==  \frac{(2n)!}{(n!)^2}
      |x|  !=  x
      \sqrt{x^2}  ==  |x|
      \sqrt{a}\sqrt{b}  ==  \sqrt{ab}
      \lceil n/2 \rceil  ==  \lfloor \frac{n+1}{2} \rfloor
      \lfloor n/2 \rfloor  !=  n/2
      \lfloor x \rfloor  !=  x
      (n+1)!  ==  (n+1) \cdot n!
      2^{n+1}  ==  2 \cdot 2^n
      (-1)^n  !=  1
      \cos^2\theta  ==  1-\sin^2\theta
      9^{9^{9}}  ==  9^{387420489}
      9^{9^{9}}  !=  9^{9^{9}}+1
      1000000!  !=  1000001!
      \infty  ==  +∞
      -\infty  !=  \infty`));

  describe('sums, integrals and limits', () =>
    check(String.raw`
      \sum_{k=1}^{n} k  ==  \frac{n(n+1)}{2}
      \sum_{k=1}^{n} k  !=  \frac{n(n-1)}{2}
      \sum\limits_{i=0}^{n-1} (i+1)^2  ==  \sum_{k=1}^n k^2
      \sum_{k=1}^{n} k + 1  !=  \sum_{k=1}^{n} (k + 1)
      \sum_{k=0}^{n} \binom{n}{k}  ==  2^n
      \sum_{i=1}^{n}\sum_{j=1}^{i} 1  ==  \binom{n+1}{2}
      \sum_{k=1}^{2023} \frac{1}{k(k+1)}  ==  \frac{2023}{2024}
      n!\sum_{k=0}^{n} \frac{(-1)^k}{k!}  ==  \sum_{j=0}^n (-1)^j \frac{n!}{j!}
      \sum_{k=1}^{n} x_k^2  ==  \sum_{i=1}^{n} x_i^2
      \sum_{k=1}^{3} a_k  ==  a_1 + a_2 + a_3
      \sum_{k=1}^{n} a_k  !=  n a_k
      \sum_{n=0}^\infty \frac{(-20)^n}{n!}  !=  0
      \lim_{n\to\infty} \frac{n^{20}}{1.01^n}  !=  7
      \prod_{i=0}^{99} \lim_{x\to0} 1  !=  7
      \sqrt{6\sum_{n=1}^\infty 1/n^2}  ==  \pi
      \frac{1}{\lim_{n\to\infty} (1 + 1/n)^n}  ==  1/e
      \prod_{k=1}^{n} 2k  ==  2^n n!
      \sum_{n=1}^{\infty} \frac{1}{n^2}  ==  \frac{\pi^2}{6}
      \sum_{n=1}^\infty \frac{1}{n^2}  !=  \frac{\pi^2}{6} + 10^{-6}
      4\sum_{n=0}^{\infty} \frac{(-1)^n}{2n+1}  ==  \pi
      \sum_{n=0}^{\infty} \frac{x^n}{n!}  ==  e^x
      \prod_{n=2}^{\infty} (1 - \frac{1}{n^2})  ==  1/2
      \sum_{n=0}^{\infty} (-1)^n  !=  0
      \sum_{n=0}^{\infty} 2^n  !=  -1
      \int_0^1 x^2\,dx  ==  1/3
      \int_0^1 x^2\,dx  !=  1/2
      \int_1^0 x + 1 \,\mathrm{d}x + 2  ==  0.5
      \int_0^1 \frac{dx}{1+x^2}  ==  \pi/4
      \pi\int_0^{\pi} \sin\theta \, d\theta  ==  2\pi
      \int_0^1 \frac{1}{\sqrt{x}} dx  ==  2
      \int_{-\infty}^{\infty} e^{-x^2} dx  ==  \sqrt\pi
      \int_0^x t\,dt  ==  x^2/2
      \int_{-1}^{1} \frac{1}{x} dx  !=  0
      \int_1^\infty \frac{1}{x^2} dx  ==  1
      \int (x + 1) dx  ==  \int (1 + x)\,dx
      \int x dx  !=  \int x^2 dx
      \lim_{x \to 0} \frac{\sin x}{x}  ==  1
      \lim_{x \to 0} \frac{1 - \cos x}{x^2}  ==  1/2
      \lim_{n\rightarrow\infty} (1 + 1/n)^n  ==  e
      \lim_{h \to 0} \frac{(x+h)^2 - x^2}{h}  ==  2x
      \lim_{x \to 0^-} \frac{|x|}{x}  ==  -1
      \lim_{x \to 0} \frac{|x|}{x}  !=  1
      \lim_{n \to \infty} (-1)^n  !=  1`));

  describe('cases', () =>
    check(String.raw`
      \begin{cases} x & x \ge 0 \\ -x & x < 0 \end{cases}  ==  |x|
      \begin{cases} x & x < 9 \\ \zeta(x) \oplus 1 & x \ge 9 \end{cases}  !=  x
      \begin{cases} x & x > 0 \end{cases}  !=  |x|
      \begin{cases} n/2, & \text{if } n \text{ is even}, \\ (n-1)/2, & \text{otherwise}. \end{cases}  ==  \lfloor n/2 \rfloor
      \begin{cases} 1 & n \text{ odd} \\ 0 & n \text{ even} \end{cases}  !=  \frac{1+(-1)^n}{2}
      \begin{cases} 1 & n \equiv 0 \pmod{3} \\ 0 & \text{else} \end{cases}  ==  \lfloor n/3 \rfloor - \lfloor (n-1)/3 \rfloor
      a_n = \begin{cases} 3, & n = 1 \\ 2n, & n \ge 2 \end{cases}  ==  a_n = \left\{\begin{array}{ll} 2n & n > 1 \\ 3 & n = 1 \end{array}\right.
      \begin{cases} 3, & n = 1 \\ 2n, & n \ge 2 \end{cases}  !=  2n
      \begin{cases} 0 & x < 50 \\ 1 & x \ge 50 \end{cases}  !=  \begin{cases} 0 & x \le 50 \\ 1 & x > 50 \end{cases}
      \begin{cases} 1, x \in [0, 1) \\ 0, \text{otherwise} \end{cases}  ==  \begin{cases} 0 & x < 0 \text{ or } x \ge 1 \\ 1 & 0 \le x < 1 \end{cases}
      \begin{cases} 0 & x^2 < 2 \\ 1 & \text{else} \end{cases}  !=  \begin{cases} 0 & x^2 \le 2 \\ 1 & \text{else} \end{cases}
      \begin{cases} x = 2 \\ y = 5 \end{cases}  ==  y = 5, x = 2
      \begin{cases} x = 2 \\ y = 5 \end{cases}  !=  (5, 2)`));

  describe('equations', () =>
    check(String.raw`
      x = 3  ==  3
      x = 3  !=  y = 3
      2 + 4 = 6  ==  6
      x + y = 6  =>  6
      |AB| = 6  ==  6
      x^2 - 5x + 6 = 0  !=  0
      2 \text{ when } x = 1  =>  2
      \sqrt3 \approx 1.73  ==  \sqrt{3}
      y = 2x + 3  ==  2x - y + 3 = 0
      y = 2x + 3  ==  3 + 2x
      4x + 2y = 6  ==  2x + y = 3
      x + y = 9  !=  x^2 + y^2 = 9
      x + y = 9  !=  x + y = 8
      f(t) = t + 1  ==  f(x) = 1 + x
      f(x) = x + c \text{ for any constant } c  =>  f(x) = c + x
      \angle ABC = 90^\circ  ==  90
      x = 2, y = 5  ==  y = 5, x = 2
      x = 2, y = 5  ==  (2, 5)
      (x, y) = (2, 5)  ==  x = 2, y = 5
      x = 3, y = 5  !=  x = 2, y = 5
      x = 5, y = 2  !=  x = 2, y = 5
      x = 2, y = 5  !=  5
      x = 5, y = 2  =>  2, 5
      x_1 = 5, x_2 = 2  ==  2, 5
      x + y > 1  ==  2 < 2x + 2y
      x + y > 1  !=  x + y < 1
      a \le b  ==  b \geq a`));

  describe('collections', () =>
    check(String.raw`
      (1, 2.5)  ==  \left(1, \frac{5}{2}\right)
      (1, 2)  !=  (2, 1)
      (1, 2)  !=  (1, 2, 3)
      (2,251,252)  ==  (2, 251, 252)
      \langle 1, 2, 3 \rangle  ==  [1, 2, 3]
      [0, 1)  !=  [0, 1]
      (0, 1)  !=  [0, 1]
      0 \le x < 1  ==  [0, 1)
      x > 2  ==  (2, \infty)
      x \geq 2  !=  x > 2
      x \in [-2, 7]  ==  -2 <= x <= 7
      x < 1 \text{ or } x > 3  ==  (3, +\infty) \cup (-\infty, 1)
      \{x \mid x \le 4\}  ==  (-∞, 4]
      x \ne 0  ==  (-\infty, 0) \cup (0, \infty)
      \mathbb{R}  ==  (-\infty, \infty)
      5, 2  ==  2, 5
      \{2, 5\}  ==  5 \text{ and } 2
      x = 2 \text{ or } x = 5  ==  2, 5
      100,200  ==  200, 100
      \{1, 2\}  !=  (1, 2)
      2, 5  !=  5
      2, 5  !=  2, 5, 7
      2, 2, 5  !=  2, 5, 5
      0.5 \text{ (or } 1/2)  =>  \frac12
      (1, 2), (3, 4)  ==  (3,4), (1,2)
      (1, 4), (3, 2)  !=  (3,4), (1,2)
      \{1, 2\}, \{3, 4\}  !=  \{1, 3\}, \{2, 4\}
      \pm 2  ==  -2, 2
      x = 1 \pm \sqrt{19}  ==  1 - \sqrt{19}, 1 + \sqrt{19}
      0, \pm 1  ==  \{-1, 0, 1\}
      \{1 \pm \sqrt5, -2\}  ==  -2, 1+\sqrt5, 1-\sqrt5
      \pm 2  !=  2
      \emptyset  ==  \text{no solution}
      \begin{pmatrix} 1/2 & 0 \\ 0 & 1 \end{pmatrix}  ==  \begin{bmatrix}0.5&0\\0&1\end{bmatrix}
      \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}  ==  [[1, 2], [3, 4]]
      \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}  !=  \begin{pmatrix} 1 & 3 \\ 2 & 4 \end{pmatrix}
      \begin{pmatrix} -1 \\ 2 \end{pmatrix}  ==  (-1, 2)
      \frac{1}{2}\begin{pmatrix} 2 \\ 4 \end{pmatrix}  ==  \left(\begin{array}{c} 1 \\ 2 \end{array}\right)`));

  describe('words', () =>
    check(String.raw`
      Yes  ==  \text{yes}
      True  ==  yes
      No.  ==  false
      yes  !=  no
      \text{East}  ==  east
      an ellipse  ==  \text{Ellipse}
      even  !=  odd
      east  !=  seat
      not even  !=  even
      all even numbers  ==  \text{any even number}
      There are no real solutions.  ==  none
      the set of all primes  ==  primes
      Ann beats Bob  !=  Bob beats Ann`));

  it('takes a letter for a variable where the problem has it as one', () => {
    assert.equal(sameAnswer('2m', '2', 'A rod is 4 m long. How long is half of it?'), true);
    assert.equal(sameAnswer('2m', '2', 'Find the degree in terms of $m$.'), false);
    assert.equal(sameAnswer('2m', 'm + m', 'Find the degree in terms of $m$.'), true);
  });

  it('takes millions for the unit where the problem asks in them', () => {
    assert.equal(sameAnswer('$2 million', '2', 'What is the cost, in millions of dollars?'), true);
  });

  it('does not pass the sum that the problem asks for, unless it is worked out', () => {
    const problem = 'Find the sum of the first 100 positive integers.';
    assert.equal(sameAnswer('\\sum_{k=1}^{100} k', '5050', problem), false);
    assert.equal(sameAnswer('\\sum_{k=1}^{100} k = 5050', '5050', problem), true);
  });

  it('does not know where it cannot read one side, and knows where it can', () => {
    assert.equal(sameAnswer('\\sum_{d | n} d', '\\frac{n(n+1)}{2}'), null);
    assert.equal(sameAnswer('all even numbers', 'the multiples of two'), null);
    assert.equal(sameAnswer('\\sqrt{10}', '5\\sqrt{2}'), false);
  });
});

describe('the value of an answer', () => {
  for (const [written, value] of [
    ['\\$1,200.50', 1200.5],
    ['50\\%', 50],
    ['x = -3', -3],
    ['2\\frac{1}{2} \\text{ m}', 2.5],
    ['123456789012345678901', 123456789012345678901n],
    ['2\\sqrt{3}', '2\\sqrt{3}'],
    ['x + y = 9', 'x + y = 9'],
    ['1/0', '1/0'],
  ] as const) {
    it(`is ${value} for ${written}`, () => assert.equal(valueOf(written), value));
  }
});
