"""Tries candidates along the slice, the most promising first, until a count of steps is used up."""

from __future__ import annotations

import ast
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from operator import itemgetter

from explain_torch import settings
from explain_torch.objects.unknown import Unknowable
from explain_torch.repair import other_paths, ranking
from explain_torch.repair.candidates import names, numbers, options, steps, unused, writes
from explain_torch.repair.candidates.ground import Ground
from explain_torch.repair.candidates.model import Candidate
from explain_torch.repair.candidates.site import Site
from explain_torch.repair.ranking import Score
from explain_torch.repair.screening import Effect, Screen
from explain_torch.replay.recording import Entry
from explain_torch.replay.signals import Signal

_ALL_STEPS = 130_000  # for the first replay, the patterns' trials and the search together
_LEAST_STEPS = 55_000
_FURTHER_STEPS = 40_000  # if nothing has been found by then
_STEPS_FOR_RIVALS = 15_000  # once an edit looks right
_STEPS_FOR_THE_WAITING = 20_000
_STEPS_FOR_A_POINT = 4_000  # of promise
_SECONDS_FOR_THE_PROOF = 0.25
_MAKING_A_CANDIDATE = 3  # in steps
_SCORING_A_CANDIDATE = 40
_MAKERS: tuple[Callable[[Site], Iterator[Candidate]], ...] = (
    names.other_names, names.other_sides, names.swaps, names.other_functions, names.einops_orders,
    names.single_results, names.spread_arguments,
    numbers.other_axes, numbers.other_sizes, numbers.other_counts, numbers.unfollowed_settings,
    numbers.batch_sizes,
    options.added_options, options.changed_options,
    steps.added_steps, steps.dropped_steps, steps.unpackings, writes.kept_results, writes.undone_writes,
    writes.stale_results, unused.idle_loops,
)  # fmt: skip
_FOR_WRITES = (writes.undone_writes, writes.stale_results, steps.added_steps, options.changed_options)


class Search:
    def __init__(self, ground: Ground, to_beat: float) -> None:
        """`to_beat` is the score of an explanation that there is already."""
        self.ground, self._memory, self._screen = ground, ground.replay.memory, Screen(ground)
        self.survivors: dict[Candidate, Score] = {}  # those with which the step runs, as far as shapes can tell
        self.is_complete = False  # every candidate that could matter has been tried
        self._to_beat, self._has_gone_further = to_beat, False
        self._end = max(_ALL_STEPS, self._memory.steps + _LEAST_STEPS)
        self._unopened = sites_by_statement(ground)  # their candidates are made when their turn comes
        self._untried: dict[ast.AST, list[tuple[float, Candidate]]] = {}  # by statement, the best last
        self._waiting: dict[Candidate, tuple[Score, Effect]] = {}  # past the crash, but not yet worth a whole step
        self._spent: Counter[ast.AST] = Counter()

    @property
    def _best(self) -> float:
        return max([self._to_beat, *(each.total for each in self.survivors.values())])

    def best_unsettled_beside(self, candidate: Candidate) -> float:
        """The score of the best rival at another place that gets past the crash, and for which no steps were left."""
        rivals = [score for each, (score, _) in self._waiting.items() if each.statement is not candidate.statement]
        return max((each.total for each in rivals), default=ranking.HOPELESS)

    def run(self) -> None:
        """Goes on where it left off, if a survivor has since been struck out."""
        self._find_contenders()
        self._settle_the_waiting()
        if self._best <= ranking.CONVINCING and not self.is_complete and not self._has_gone_further:
            self._end, self._has_gone_further = self._memory.steps + _FURTHER_STEPS, True
            self.run()

    def _settle_the_waiting(self) -> None:
        end = self._memory.steps + _STEPS_FOR_THE_WAITING
        for candidate, (score, effect) in sorted(self._waiting.items(), key=lambda item: -item[1][0].total):
            if self._memory.steps > end or self._is_late():
                break
            if self._could_matter(candidate, score):
                del self._waiting[candidate]
                self._follow_the_step(candidate, score, effect)

    def _find_contenders(self) -> None:
        memory, best = self._memory, self._best
        end = self._end if best < ranking.PLAUSIBLE else min(self._end, memory.steps + 2 * _STEPS_FOR_RIVALS)
        queues = {each: list(candidates) for each, candidates in self._untried.items() if candidates}
        urgency = {each: self._urgency(each, candidates) for each, candidates in queues.items()}
        urgency |= {each: max(map(ranking.best_promise_at, sites)) for each, sites in self._unopened.items()}
        while urgency and memory.steps <= end and not self._is_late():
            statement, before = max(urgency, key=urgency.__getitem__), memory.steps
            if statement in self._unopened:
                queues[statement] = list(self._open(statement))
            else:
                promise, candidate = queues[statement].pop()
                if ranking.at_best(candidate) > best - ranking.CLEAR_LEAD:
                    self._untried[statement].remove((promise, candidate))
                    self._try(candidate, best)
                    self._spent[statement] += memory.steps - before
                if candidate in self.survivors and (best := self._best) >= ranking.PLAUSIBLE:
                    end = min(end, memory.steps + _STEPS_FOR_RIVALS)
                    self._spent[statement] = 0  # a better edit is most likely to be in the same statement
            urgency[statement] = self._urgency(statement, queues[statement])
            if not queues[statement]:
                del urgency[statement]
        self.is_complete = not urgency

    def _is_late(self) -> bool:
        self._memory.was_hurried |= time.monotonic() > self._memory.deadline - _SECONDS_FOR_THE_PROOF
        return self._memory.was_hurried

    def _urgency(self, statement: ast.AST, candidates: list[tuple[float, Candidate]]) -> float:
        """A statement whose trials are costly must not crowd out the rest."""
        return candidates[-1][0] - self._spent[statement] / _STEPS_FOR_A_POINT if candidates else 0

    def _open(self, statement: ast.AST) -> list[tuple[float, Candidate]]:
        found = [each for site in self._unopened.pop(statement) for each in candidates_at(site)]
        self._memory.steps += _MAKING_A_CANDIDATE * len(found)
        self._untried[statement] = sorted(((ranking.promise(each), each) for each in found[::-1]), key=itemgetter(0))
        return self._untried[statement]

    def _try(self, candidate: Candidate, best: float) -> None:
        if (effect := self._screen.effect_of(candidate)) is None:
            return
        # Once there is an edit to beat, most candidates are out by their score, which costs less than a probe.
        if best < ranking.PLAUSIBLE and not self._screen.gets_past_the_crash(candidate, effect):
            return
        self._memory.steps += _SCORING_A_CANDIDATE
        score = ranking.of_candidate(candidate)
        if score.total <= max(best - ranking.CLEAR_LEAD, ranking.HOPELESS) or other_paths.would_break(candidate):
            return
        if self._screen.gets_past_the_crash(candidate, effect):
            if score.total > max(best, ranking.PROMISING):
                self._follow_the_step(candidate, score, effect)
            else:
                self._waiting[candidate] = score, effect

    def _follow_the_step(self, candidate: Candidate, score: Score, effect: Effect) -> None:
        outcome = self._screen.outcome_of_the_step(candidate, effect)
        if outcome == "passes":
            self.survivors[candidate] = score
        elif outcome == "untried" and score.total >= ranking.STANDS_UNTRIED:
            self.survivors[candidate] = score.plus([ranking.UNTRIED])

    def _could_matter(self, candidate: Candidate, score: Score) -> bool:
        """As the fix, or as its nearest rival."""
        ahead = {each.statement for each, other in self.survivors.items() if other.total >= score.total}
        return score.total > self._best - ranking.CLEAR_LEAD and candidate.statement not in ahead and len(ahead) < 2


def sites_by_statement(ground: Ground) -> dict[ast.AST, list[Site]]:
    """The user's statements on the slice, each with its sites."""
    found = ground.slice
    chosen = set(found.distances)
    if ground.need == "write":
        chosen |= {step.entry.statement.node for each in found.recording.writers.values() for step in each}

    def nearness(entry: Entry) -> tuple[bool, float]:
        return id(entry.value) not in found.core, found.distance_of(entry)

    sites = defaultdict(list)
    for node, entries in found.executions.items():
        if (statement := entries[0].statement.node) in chosen and ground.sources.file_of(node) is not None:
            nearest = min(entries[-50:], key=nearness) if entries[1:] else entries[0]
            sites[statement].append(Site(ground, nearest))
    return dict(sites)


def candidates_at(site: Site) -> Iterator[Candidate]:
    for maker in _FOR_WRITES if site.ground.need == "write" else _MAKERS:
        try:
            yield from maker(site)
        except Exception as error:
            if isinstance(error, Signal) or (settings.debugging() and not isinstance(error, Unknowable)):
                raise
