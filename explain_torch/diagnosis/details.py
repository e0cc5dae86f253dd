"""Adds to a report on a replayed step how the lengths or the dtype at fault came about, within its 30 lines."""

from __future__ import annotations

import dataclasses
import re

from explain_torch.catalog.phrases import phrase
from explain_torch.catalog.templates import phrase_of
from explain_torch.diagnosis.origins import Detail, Origins
from explain_torch.facts.registry import contained
from explain_torch.flow import sides
from explain_torch.flow.clash import length_of
from explain_torch.masking import masked
from explain_torch.objects import kinds
from explain_torch.objects.unknown import first_of
from explain_torch.repair.choosing import Chooser
from explain_torch.report import Report

_MAX_LINES = 30
_MAX_DETAILS = 3  # for each length
_MAX_NAMES = 3


def with_details(chooser: Chooser, report: Report) -> Report:
    origins, said = Origins(chooser), f"{report.title} {report.cause}"
    if chooser.ground.need == "dtype":
        return _with_the_dtypes_origin(origins, report)
    numbers = set(map(int, re.findall(r"\b\d+\b", re.sub(r"`.*?`", "", said))))
    lengths = [
        each for each in sides.at_fault(chooser.ground.replay, chooser.ground.slice) if length_of(each) in numbers
    ]
    accounts = [(contained(origins.of, each), origins.further(each)) for each in lengths]
    report = _with_where_to_start(report, [x for origin, further in accounts for x in (origin, *further) if x])
    for origin in (each for each, _ in accounts if each and not each.is_in_sight and not _is_told(each, said)):
        report = _with(report, origin, after="")
    for first, further in accounts:
        after = first.sentence if first else ""
        for detail in [each for each in further if not _is_told(each, report.cause)][:_MAX_DETAILS]:
            report, after = _with(report, detail, after), detail.sentence
    return report


def _with_the_dtypes_origin(origins: Origins, report: Report) -> Report:
    """Of the operand that the title blames."""
    named = [
        x for x in origins.slice.operands if kinds.is_tensor(x) and report.title.startswith(origins.name_of(x) or "?")
    ]
    origin = origins.of_the_dtype(first_of(named))
    return report if re.findall(r"line \d+|\S+:\d+", report.cause) else _with(report, origin, after="")


def _with(report: Report, detail: Detail, after: str) -> Report:
    """Behind the sentence `after`, or else at the end of the first paragraph."""
    after = after if after and after in report.cause else report.cause.partition("\n")[0]
    gap = " " if after.endswith(".") else "\n"
    cause = report.cause.replace(after, f"{after}{gap}{masked(detail.sentence)}", 1).strip()
    return _if_it_fits(dataclasses.replace(report, cause=cause), report)


def _is_told(detail: Detail, said: str) -> bool:
    """All that it quotes and points to has been."""
    return all(each in said for each in re.findall(r"`.*?`|line \d+|\S+:\d+|→.*", detail.sentence))


def _with_where_to_start(report: Report, details: list[Detail]) -> Report:
    if not report.fixes or (first := report.fixes[0]).edits or first.args is not None:
        return report
    names = [x for x in dict.fromkeys(each.name for each in details) if x and x not in first.text][:_MAX_NAMES]
    if not names:
        return report
    first = dataclasses.replace(first, text=f"{first.text} {masked(phrase('look-at', names=phrase_of(names)))}")
    return _if_it_fits(dataclasses.replace(report, fixes=(first, *report.fixes[1:])), report)


def _if_it_fits(longer: Report, report: Report) -> Report:
    return longer if len(str(longer).splitlines()) <= _MAX_LINES else report
