// Any text as LaTeX that compiles with no package, with an upper bound on its width in Computer Modern.

export interface LatexText {
  source: string;
  /** In em. */
  width: number;
}

/** `'α alpha β beta'` becomes a map from each character to its command's name. */
const parsePairs = (pairs: string) =>
  new Map(Array.from(pairs.matchAll(/(\S+) (\S+)/g), ([, character, name]) => [character, name]));

const MATH_COMMANDS = parsePairs(`
  α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι iota κ kappa λ lambda
  μ mu µ mu ν nu ξ xi π pi ϖ varpi ρ rho ϱ varrho σ sigma ς varsigma τ tau υ upsilon φ varphi ϕ phi χ chi ψ psi
  ω omega Γ Gamma Δ Delta ∆ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega
  ≤ leq ⩽ leq ≦ leq ≥ geq ⩾ geq ≧ geq ≠ neq ≈ approx ≡ equiv ∼ sim ≃ simeq ≅ cong ∝ propto ≪ ll ≫ gg
  ± pm ∓ mp × times ÷ div · cdot ⋅ cdot ∗ ast ∘ circ ⊕ oplus ⊗ otimes ∞ infty √ surd ∂ partial ∇ nabla
  ∑ Sigma ∏ Pi ∫ smallint ∈ in ∉ notin ⊂ subset ⊃ supset ⊆ subseteq ⊇ supseteq ∩ cap ∪ cup ∅ emptyset
  ∧ wedge ∨ vee ¬ neg ∀ forall ∃ exists ⊥ perp ∥ parallel ∠ angle ℓ ell ℏ hbar † dagger ‡ ddagger
  → rightarrow ← leftarrow ↔ leftrightarrow ↑ uparrow ↓ downarrow ⇒ Rightarrow ⇐ Leftarrow ⇔ Leftrightarrow`);

/** TeX has no commands for the Greek letters that look like Latin ones. */
const LATIN_HOMOGLYPHS = parsePairs('Α A Β B Ε E Ζ Z Η H Ι I Κ K Μ M Ν N Ο O Ρ P Τ T Χ X ο o');

/** LaTeX stops on these in its default font encoding, OT1. */
const T1_COMMANDS = parsePairs(`
  " textquotedbl ð dh Ð DH þ th Þ TH đ dj Đ DJ ŋ ng Ŋ NG « guillemotleft » guillemotright
  ‹ guilsinglleft › guilsinglright ‚ quotesinglbase „ quotedblbase ˛ k{}`);

/** At the start of a row, a bare `[` or `*` would be read as an argument of the line break before it. */
const REPLACEMENTS = parsePairs(String.raw`
  \ \textbackslash{} ~ \textasciitilde{} ^ \textasciicircum{} ${'`'} \textasciigrave{} < \textless{} > \textgreater{}
  | \textbar{} & \& % \% $ \$ # \# _ \_ { \{ } \} [ {[} * {*} − $-$ — {---} – {--} ′ $'$ ″ $''$ ° $^\circ$
  ß \ss{} æ \ae{} Æ \AE{} œ \oe{} Œ \OE{} ø \o{} Ø \O{} ł \l{} Ł \L{} ı \i{}`);

/** By combining mark. The ogonek, `\k`, needs T1. */
const TEXT_ACCENTS = parsePairs(`\u0300 \` \u0301 ' \u0302 ^ \u0303 ~ \u0304 = \u0306 u \u0307 . \u0308 " \u030a r
  \u030b H \u030c v \u0323 d \u0326 textcommabelow \u0327 c \u0328 k \u0331 b`);
const MATH_ACCENTS = parsePairs('\u0301 acute \u0302 hat \u0303 tilde \u0304 bar \u0307 dot \u0308 ddot');

const FALLBACK_COMMAND = '\\unicodeor';

/** Prints its first argument if the engine and the font have that character, and else its second. */
const FALLBACK_DEFINITION = String.raw`% A character that the font lacks prints as ? or without its accent. To print it, use XeLaTeX or LuaLaTeX with a font that has it.
\providecommand{${FALLBACK_COMMAND}}[2]{\ifdefined\Umathchar\iffontchar\font${'`'}#1 #1\else#2\fi\else\ifcsname u8:\detokenize{#1}\endcsname#1\else#2\fi\fi}
`;

export const addDefinitions = (source: string) =>
  source.includes(FALLBACK_COMMAND) ? FALLBACK_DEFINITION + source : source;

const ASCII_WIDTHS: [characters: RegExp, width: number][] = [
  [/[ ilj.,:;'![\]f|-]/, 0.34],
  [/[()rstI]/, 0.4],
  [/[\dacegz/*?$_{}\\]/, 0.5],
  [/[MWm%]/, 1.03],
  [/[a-vxy]/, 0.56],
];

function getCharacterWidth(character: string): number {
  if (character > '\x7f') return 1.05;
  return ASCII_WIDTHS.find(([characters]) => characters.test(character))?.[1] ?? 0.84;
}

const wrapInT1 = (source: string) => `{\\fontencoding{T1}\\selectfont${source}}`;

function convertCharacter(character: string): string | undefined {
  const [math, t1] = [MATH_COMMANDS.get(character), T1_COMMANDS.get(character)];
  // Braces remove the space that TeX puts around a relation.
  if (math) return `\${\\${math}}$`;
  if (t1) return wrapInT1(`\\${t1}`);
  if (/[²³¹⁰⁴-⁹⁺⁻ⁿ]/.test(character)) return `$^${character.normalize('NFKD').replace('−', '-')}$`;
  if (/[₀-₋]/.test(character)) return `$_${character.normalize('NFKD').replace('−', '-')}$`;
  return REPLACEMENTS.get(character) ?? LATIN_HOMOGLYPHS.get(character) ?? (character < '\x7f' ? character : undefined);
}

function applyAccent(base: string, mark: string): string | undefined {
  const [math, accent] = [MATH_COMMANDS.get(base), TEXT_ACCENTS.get(mark)];
  if (math) return MATH_ACCENTS.has(mark) ? `$\\${MATH_ACCENTS.get(mark)}{\\${math}}$` : undefined;
  const letter = LATIN_HOMOGLYPHS.get(base) ?? base;
  if (!accent || !/[a-z]/i.test(letter)) return undefined;
  const isDotless = /[ij]/.test(letter) && mark < '\u0316';
  const source = `\\${accent}{${isDotless ? '\\' : ''}${letter}}`;
  return accent === 'k' ? wrapInT1(source) : source;
}

/** `cluster` is one character and its combining marks. */
function convertCluster(cluster: string): LatexText {
  const [base, ...marks] = cluster.normalize('NFD');
  const baseSource = convertCharacter(base);
  const accented = marks.length > 0 ? applyAccent(base, marks[0]) : undefined;
  const exact = ([...cluster].length === 1 && convertCharacter(cluster)) || (marks.length === 1 && accented);
  if (exact) return { source: exact, width: Math.max(getCharacterWidth(base), marks.length > 0 ? 0.5 : 0) };

  const [first, ...rest] = cluster;
  const compatible = /^[A-Za-z\d]+$/.exec(first.normalize('NFKD'))?.[0];
  const fallback = accented ?? baseSource ?? compatible ?? '?';
  const source = convertCharacter(first) ?? `${FALLBACK_COMMAND}{${first}}{${fallback}}`;
  return {
    source: source + rest.map((mark) => `${FALLBACK_COMMAND}{${mark}}{}`).join(''),
    width: (/[Ǆǅ…‱]/.test(first) ? 1.6 : 1.2) * (compatible?.length ?? 1),
  };
}

/** One item for each character of `text`, with control characters and runs of white space as one space. */
export function convertText(text: string): LatexText[] {
  const cleaned = text
    .normalize()
    .replace(/\p{Cs}/gu, '\ufffd')
    .replace(/[\s\p{Cc}]+/gu, ' ');
  const clusters = cleaned.match(/.\p{M}*/gu) ?? [];
  return clusters.map(convertCluster);
}

export const joinTexts = (texts: LatexText[]): LatexText => ({
  // Two hyphens would join into a dash.
  source: texts
    .map(({ source }, index) => (source === '-' && texts[index + 1]?.source === '-' ? '-{}' : source))
    .join(''),
  width: texts.reduce((sum, { width }) => sum + width, 0),
});
