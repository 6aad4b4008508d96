/** As models write them in physics, statistics and linear algebra. */
export const FORMULAS = String
  .raw`i\hbar\frac{\partial}{\partial t}\Psi(\mathbf r,t) = \left[-\frac{\hbar^2}{2m}\nabla^2 + V\right]\Psi \tag{S}
\begin{align}\nabla\cdot\vec E &= \frac{\rho}{\varepsilon_0}\label{gauss}\\ \oint_C \mathbf B\cdot d\boldsymbol\ell &= \mu_0 I\end{align}
f(x\mid\mu,\sigma^2)=\frac{1}{\sqrt{2\pi\sigma^2}}\exp\left(-\frac{(x-\mu)^2}{2\sigma^2}\right)
s=\sqrt{\frac{1}{n-1}\sum_{i=1}^n (x_i-\bar x)^2},\quad \binom nk, \sqrt[3]{x}, \lim_{h\to0} f''(h)
A=\begin{pmatrix}a_{11}&\cdots&a_{1n}\\\vdots&\ddots&\vdots\\a_{m1}&\cdots&a_{mn}\end{pmatrix}
|x|=\begin{cases}x&\text{if } x\ge0\\-x&\text{否则}\end{cases}
\left[\begin{array}{cc|c}1&2&3\\\hline 4&5&6\end{array}\right]
\underbrace{a+\dots+z}_{26\text{ terms}} \widehat{abc}\,\overline{AB}\,\overrightarrow{AB} \xrightarrow{f} \boxed{x} \cancel{y}
\hat{\boldsymbol\beta} = \operatorname*{arg\,min}_{\beta\in\mathbb R^p} \bigl\|y-X\beta\bigr\|_2^2 + \color{red}{\mathcal L}
\begin{CD} A @>f>> B \\ @VgVV @VVhV \\ C @>>k> D \end{CD} \not\perp
\ce{2H2 + O2 -> 2H2O}, {}^{14}_{6}\mathrm C, \sum_{\substack{i<j\\ i\ne k}} \phantom{x} \cancelto{0}{x}`.split("\n");

export const PAPER = [
  "# On $E = mc^2$",
  "[TOC]",
  "Let $x_i + y_j + z_k = a_i + b_j + c_k$ hold, by \\eqref{gauss} and [$y$](https://example.com).[^1]",
  "[^1]: With $z$.",
  ...FORMULAS.map((formula) => `$$${formula}$$`),
  "- $a$ and $$b$$\n\n| $p$ | q |\n|-|-|\n| $$\\frac12$$ | $r$ |",
  '<math display="block"><mfenced><mi>a</mi><mn>2</mn></mfenced></math>',
  "```python\ndef f(x): return 'a'  # b\n```",
].join("\n\n");
