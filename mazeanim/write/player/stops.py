"""The places at which the player can stand, and when playing reaches each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazeanim.base import limits
from mazeanim.model.maze import Floats, Ints
from mazeanim.scene.pacing import Clock, Moments, Timeline

_STOPS_OF_A_LONG_SEARCH = 10_000


class Stops(NamedTuple):
    """The first is before any event. From one to the next, each search has at most `stride` events."""

    times: Floats
    moments: tuple[Moments, ...]  # one for each scene
    stride: int


def picked(moments: Moments, chosen: Ints) -> Moments:
    return Moments(moments.positions[chosen], moments.glides[chosen], moments.ended[chosen])


def stops_of(clock: Clock) -> Stops:
    """Searches step together, in the order of the clock."""
    firsts = [int(track.after_beats[0]) for track in clock.tracks]
    lasts = [int(track.after_beats[-1]) + track.finale for track in clock.tracks]
    events = [last - first for first, last in zip(firsts, lasts, strict=True)]
    stride = 1 if sum(events) <= limits.PLAYER_EVENTS else -(-max(events) // _STOPS_OF_A_LONG_SEARCH)

    positions, times = [], []
    for index, (track, first, last) in enumerate(zip(clock.tracks, firsts, lasts, strict=True)):
        reached = np.append(np.arange(first, last, stride), last).astype(np.int32)
        closing = [clock.ends[index]] * track.complete  # the result is a stop of its own
        positions.append(np.append(reached, [last] * len(closing)).astype(np.int32))
        times.append(np.append(clock.time_of_rows(index, reached[1:] - 1), closing))

    # Events at one time take turns, so a stop is named by its time and its turn.
    names = [each + 1j * (np.arange(len(each)) - np.searchsorted(each, each)) for each in times]
    ordered = np.unique(np.concatenate(names))
    moments = []
    for track, reached, own in zip(clock.tracks, positions, names, strict=True):
        done = np.append(0, np.searchsorted(own, ordered, "right"))
        moments.append(Moments(reached[done], np.ones(len(done)), (done == len(own)) & track.complete))
    return Stops(np.append(0, ordered.real), tuple(moments), stride)


def steps_at(timeline: Timeline, moments: Moments) -> Ints:
    rows = np.minimum(moments.positions, len(timeline.steps))
    return rows - np.searchsorted(np.flatnonzero(~timeline.steps), rows)


def names_of(clock: Clock, stops: Stops, steps: Sequence[Ints]) -> tuple[Ints, int]:
    """A rising number for each stop, and the length of the last finale.

    The numbers count the steps, go on with the rows of that finale, and end with one for the result.
    """
    tracks = list(zip(clock.tracks, stops.moments, strict=True))
    searched = np.all([each.positions >= track.after_beats[-1] for track, each in tracks], axis=0)
    track, moments = tracks[np.argmax(clock.ends)]
    traced = (moments.positions - track.rows) * searched
    numbers = np.where(traced > 0, clock.steps + traced, np.max(steps, axis=0))
    numbers[np.all([each.ended for each in stops.moments], axis=0)] = clock.steps + track.finale + 1
    return numbers, track.finale
