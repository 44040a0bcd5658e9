"""LaTeX as MathML that can wrap, which a browser will not do within one formula."""

import re
from collections.abc import Iterator

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from checker.report.text import printable

_TAG = re.compile(r"<(/?)[^>]*?(/?)>")
_CLAUSE_END = re.compile(r'<mspace width="[12]em"/>')
_OPERATOR = re.compile(r"<mo\b([^>]*)>([^<]*)</mo>")
_RELATIONS = {*"=≤≥≈≡≲≳≍→⇒⟹⇔⟺", "&lt;", "&gt;"}
_OPENING, _CLOSING = set("([{⟨"), set(")]}⟩")

_converter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def typeset(latex: str) -> Markup:
    """A formula that does not convert is shown as its source, with the reason."""
    try:
        math = _converter.convert_with_local_state(printable(latex), displaystyle=True)
    except LatexError as error:
        source = Markup("<code>{}</code><small>Shown as typed, since LaTeX fails at {}</small>")
        return source.format(printable(latex), error)
    terms = _children(math[math.index(">") + 1 : math.rindex("<")])
    return Markup(f"<span><span>{_math(_breakable(terms))}</span></span>")


def _breakable(terms: Iterator[str]) -> str:
    """Nested spans make a line break first between clauses, then at relations, then in sums."""
    end, start = "</math>", _math("").removesuffix("</math>")
    pieces, depth, after_operand = [], 0, False
    for term in terms:
        operator = _OPERATOR.fullmatch(term)
        options, sign = operator.groups() if operator else ("", "")
        depth += (sign in _OPENING) - (sign in _CLOSING)
        if _CLAUSE_END.fullmatch(term):
            term += f"{end}</span></span><span><span>{start}"
        elif sign in _RELATIONS and depth <= 0:
            term = f"{end}</span><span>{start}{term}"
        elif sign in _RELATIONS or (sign in ("+", "−") and after_operand and not options):
            term = f'{end}{start}<mo form="infix"{options}>{sign}</mo>'
        after_operand = not operator or sign in _CLOSING or sign in ("|", "‖")
        pieces.append(term)
    return "".join(pieces)


def _math(content: str) -> str:
    return f'<math displaystyle="true">{content}</math>'


def _children(markup: str) -> Iterator[str]:
    depth = start = 0
    for tag in _TAG.finditer(markup):
        depth += -1 if tag[1] else 0 if tag[2] else 1
        if not depth:
            yield markup[start : tag.end()]
            start = tag.end()
