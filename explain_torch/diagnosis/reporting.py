"""Chooses among the causes that hold, and writes the Report."""

from __future__ import annotations

import contextlib
import dataclasses
import sys
from collections.abc import Callable
from typing import NamedTuple

from explain_torch.catalog.library import Catalog, Match
from explain_torch.catalog.model import Cause, Pattern
from explain_torch.catalog.phrases import phrase
from explain_torch.crash.model import Crash
from explain_torch.diagnosis import circumstances, details, setting_reports, weighing
from explain_torch.diagnosis.answers import Answers, Asker
from explain_torch.diagnosis.excerpt import excerpt_of, numbers_on_the_line
from explain_torch.diagnosis.fixes import fixes_for
from explain_torch.facts.registry import Inquiry, contained
from explain_torch.inspection import calls, involvement
from explain_torch.inspection.replaying import saved_weights
from explain_torch.inspection.scene import Scene, opened
from explain_torch.inspection.scope import Expr
from explain_torch.masking import masked
from explain_torch.repair.choosing import Chooser, chooser_for
from explain_torch.repair.ranking import Standing
from explain_torch.repair.settings.change import SettingChange
from explain_torch.replay.signals import Late
from explain_torch.report import IN_A_PACKAGE, Evidence, Fix, Report
from explain_torch.source.notebook import cells

_REPLAYED = frozenset("autograd convert data device dtype framework index loss module sequence shape".split())
_GUESSED = frozenset({"sequence", "shape"})  # a pattern guesses which side of their clash is wrong
_MAX_ERROR_LINE = 300
_MAX_MASKED = 3000  # a credential that starts within the line ends before this


class Explanation(NamedTuple):
    pattern: Pattern
    cause: Cause
    answers: Answers
    title: str
    text: str
    is_confirmed: bool
    is_from_live_values: bool


def known_error(crash: Crash, matches: list[Match], deadline: float) -> Report | None:
    with opened(crash, deadline) as scene:
        explanations: list[Explanation] = []
        for match in matches:
            if match.wording.is_pythons and not contained(lambda: involvement.involves_torch(scene)):
                continue
            explanations += filter(None, [_first_cause(scene, match.pattern, match.found.groupdict())])
            if explanations and explanations[-1].is_confirmed:
                break
        best = max(explanations, key=lambda each: (each.is_confirmed, each.is_from_live_values), default=None)
        return _report(scene, best) if best else None


def unknown_error(crash: Crash, catalog: Catalog, deadline: float) -> Report | None:
    from explain_torch.diagnosis.environment import with_environment  # a known error need not wait for `packaging`

    with opened(crash, deadline) as scene:
        report = None
        if contained(lambda: involvement.is_ours(scene)):
            call = contained(lambda: _call_phrase(scene)) if scene.is_live else None
            report = Report(None, None, "unknown", phrase("unknown-in-call", call=call) if call else phrase("unknown"))
            report = with_environment(scene, report)
        if scene.is_live and (report or contained(lambda: involvement.may_be_about_tensors(scene))):
            if told := _by_the_history(scene, weighing.BY_REPLAY):
                return _completed(scene, told)
            report = _replayed(scene, report, lambda chooser: weighing.without_a_pattern(chooser, report))
        report = report and _completed(scene, _with_settings(scene, report))
        report = _with_details(scene, report, is_vague=True) if report and report.steps and report.pattern else report
        return _by_its_package(scene, catalog, report) if report and report.pattern is None else report


def _by_its_package(scene: Scene, catalog: Catalog, unknown: Report) -> Report:
    """Asked last, since it knows only what kind of complaint a package has. The labels and the versions stay."""
    pattern = catalog.named(IN_A_PACKAGE)
    explanation = pattern and _first_cause(scene, pattern, {})
    if not explanation:
        return unknown
    told = _in_its_words(scene, explanation)
    return dataclasses.replace(
        unknown,
        pattern=told.pattern,
        cause_id=told.cause_id,
        certainty="likely",
        title=masked(told.title),
        cause=masked(told.cause),
        fixes=tuple(map(_masked_fix, told.fixes)),
    )


def _by_the_history(scene: Scene, pattern: str, is_about_values: bool = True) -> Report | None:
    if contained(lambda: scene.history) is None:
        return None
    from explain_torch.diagnosis import history  # only notebooks wait for it

    return history.blamed(scene, pattern, is_about_values)


def _in_present_cells(scene: Scene, report: Report) -> Report:
    if not scene.is_live or contained(lambda: scene.history) is None:
        return report
    from explain_torch.diagnosis import history

    return history.revised(scene, report)


def _replayed(scene: Scene, report: Report | None, weigh: Callable[[Chooser], Report | None]) -> Report | None:
    """`report`, unless the step can be replayed in time."""
    with contextlib.suppress(Late):
        if (chooser := contained(lambda: chooser_for(scene))) is not None:
            report = contained(lambda: weigh(chooser)) or report
            return _cut_short(report) if report and chooser.replay.memory.was_hurried else report
    return report


def _cut_short(report: Report) -> Report:
    notes = tuple(dict.fromkeys([*report.notes, phrase("cut-short")]))
    return dataclasses.replace(report, certainty="likely", notes=notes) if report.pattern else report


def _with_settings(scene: Scene, report: Report, meant: SettingChange | None = None) -> Report:
    if scene.is_live:
        with contextlib.suppress(Late):
            told = contained(lambda: setting_reports.with_settings(scene, report, meant)) or report
            return circumstances.with_the_circumstance(scene, told)
    return report


def _call_phrase(scene: Scene) -> str | None:
    """None for a whole loop or `if`, which is no name for what failed."""
    call = calls.users_call(scene)
    return None if contained(lambda: hasattr(call.site.node, "body")) else call.phrase


def _first_cause(scene: Scene, pattern: Pattern, matched: dict[str, str | None]) -> Explanation | None:
    groups = {name: text for name, text in matched.items() if text is not None}
    asker = Asker(Inquiry(scene, groups), unknown_is_false=pattern.is_users)
    for cause in pattern.causes:
        for answers in asker.candidates(cause):
            title = answers.sentence(cause.title) if answers.all_hold(cause.when) else None
            if title and (text := answers.sentence(cause.cause)):
                from_live_values = answers.rests_on_live_facts(cause)
                claimed = cause.certainty == "confirmed" or (from_live_values and cause.certainty != "likely")
                is_confirmed = scene.is_live and claimed and answers.all_hold(cause.confirmed_by)
                is_confirmed &= not scene.effort.refusals  # with more steps, an earlier cause might have held
                return Explanation(pattern, cause, answers, title, text, is_confirmed, from_live_values)
    return None


def _in_its_words(scene: Scene, explanation: Explanation) -> Report:
    cause, answers = explanation.cause, explanation.answers
    fixes, refuted = fixes_for(cause.fixes, answers, tries_all=explanation.pattern.is_users)
    rows = [(answers.sentence(f" {name}"), answers.sentence(f" {text}")) for name, text in cause.evidence]
    notes = answers.sentences(cause.notes)
    if not scene.is_live and any(each.operand for each in explanation.pattern.causes):
        notes.append(phrase("live-tells-more"))
    return Report(
        pattern=explanation.pattern.id,
        cause_id=cause.id,
        certainty="confirmed" if explanation.is_confirmed and not refuted else "likely",
        title=explanation.title,
        cause=_paragraphs([explanation.text, *answers.sentences(cause.details)]),
        evidence=tuple(Evidence(name.strip().replace("`", ""), text.strip()) for name, text in rows if name and text),
        fixes=tuple(fixes),
        notes=tuple(notes),
    )


def _report(scene: Scene, explanation: Explanation) -> Report:
    pattern = explanation.pattern
    if told := _by_the_history(scene, pattern.id, pattern.family in _REPLAYED | {"checkpoint"}):
        return _completed(scene, told)
    report = _in_its_words(scene, explanation)
    looked_up = explanation.answers.look_up(explanation.cause.show) if explanation.cause.show else None
    shown = looked_up if isinstance(looked_up, Expr) else None
    if not scene.is_live:
        return _completed(scene, report, shown)
    is_a_guess = _is_a_guess(scene, pattern, has_an_edit=any(fix.edits for fix in report.fixes[:1]))
    own, meant = setting_reports.without_futile_edits(scene, report)
    standing: Standing = "message" if meant else _standing_of(explanation, own)
    is_an_option = meant is not None and type(meant.value) is bool  # the pattern knows better than any search
    is_weighed = pattern.family in _REPLAYED and not pattern.is_users
    report = dataclasses.replace(own, certainty="likely") if is_a_guess else own
    if is_weighed and not is_an_option:
        report = _replayed(scene, report, lambda chooser: weighing.with_a_pattern(chooser, own, standing)) or report
    report = _completed(scene, _with_settings(scene, report, meant), shown)
    is_advice = not any(each.edits or each.args is not None for each in report.fixes[:1])
    if is_advice and saved_weights(scene) is not None and not pattern.is_users:
        return _with_details(scene, report, is_vague=True)
    return _with_details(scene, report, is_vague=standing == "message") if is_weighed else report


def _with_details(scene: Scene, report: Report, is_vague: bool) -> Report:
    """A pattern that has seen all of a short slice has said enough."""
    is_vague |= (report.cause_id or "").startswith("search-")
    with contextlib.suppress(Late):
        chooser = contained(chooser_for, scene) if report.certainty != "confirmed" else None
        if chooser is not None and (is_vague or not chooser.is_short):
            return contained(details.with_details, chooser, report) or report
    return report


def _standing_of(explanation: Explanation, report: Report) -> Standing:
    if report.certainty == "confirmed":
        return "confirmed"
    has_an_edit = any(each.edits for each in report.fixes[:1]) and explanation.cause.id != "from-the-message"
    return "likely" if explanation.is_from_live_values or has_an_edit else "message"


def _is_a_guess(scene: Scene, pattern: Pattern, has_an_edit: bool) -> bool:
    """Which side of a clash is wrong, or which of several files, unless a replay rules out the rivals."""
    if pattern.is_users or pattern.family == "data" or not (has_an_edit or pattern.family in _REPLAYED):
        return False
    files = (frame.file for frame in scene.frames(library=None) if scene.source(frame.file, {}))
    return (has_an_edit and pattern.family in _GUESSED) or cells.count_files(files) > 1


def _paragraphs(sentences: list[str]) -> str:
    """Sentences run on. What is no sentence, such as a shape trail, gets a line of its own."""
    text = ""
    for each in sentences:
        runs_on = text.endswith(".") and each.endswith(".")
        text += (" " if runs_on else "\n") + each
    return text.strip()


def _masked_fix(fix: Fix) -> Fix:
    return dataclasses.replace(fix, text=masked(fix.text), snippet=masked(fix.snippet))


def _completed(scene: Scene, report: Report, shown: Expr | None = None) -> Report:
    """With the failing line and the facts about the process, and with every text masked."""
    report = _in_present_cells(scene, report)
    crash, excerpt = scene.crash, excerpt_of(scene, shown)
    told = {each.name: each.text for each in report.evidence if report.pattern is None}  # with where it came from
    labels = [dataclasses.replace(each, text=told.get(each.name, each.text)) for each in excerpt.evidence]
    evidence = (*labels, *(each for each in report.evidence if each.name not in {x.name for x in labels}))
    if report.pattern is None and scene.is_live:
        evidence += tuple(contained(lambda: numbers_on_the_line(scene, evidence)) or ())
    report = _cut_short(report) if scene.is_late else report
    error = ": ".join(filter(None, [crash.kind, crash.message.strip().partition("\n")[0][:_MAX_MASKED]]))
    versions = {"torch": getattr(sys.modules.get("torch"), "__version__", None), "Python": sys.version.split()[0]}
    return dataclasses.replace(
        report,
        title=masked(report.title),
        cause=masked(report.cause),
        where=excerpt.where,
        code=excerpt.code,
        evidence=tuple(Evidence(masked(each.name), masked(each.text), each.mark) for each in evidence),
        fixes=tuple(map(_masked_fix, report.fixes)),
        spare_fixes=tuple(map(_masked_fix, report.spare_fixes)),
        notes=tuple(map(masked, report.notes)),
        process=crash.process,
        error=masked(error)[:_MAX_ERROR_LINE],
        versions=tuple((name, str(version)) for name, version in versions.items() if version and scene.is_live),
    )
