# Cue words by class. A cue makes the proposer try an operator; the model decides whether it was meant.
# Entries are split at commas and stemmed, so one form of a word is enough.

stop: >-
  a, an, the, be, have, do, of, in, on, at, to, for, with, by, from, as, and, or, but, that, which, who, whom, whose,
  when, where, while, there, it, its, this, these, those, he, she, they, his, her, their, them, than, then, also, both,
  all, any, each, not, no, only, into, out, up, during, between, per, so, if, what, s, will, would, can, could, other

# Which way a comparison points. `better` and `worse` depend on the column.
more: >-
  more, greater, higher, larger, bigger, longer, taller, heavier, wider, deeper, stronger, richer, wealthier, pricier,
  costlier, dearer, busier, hotter, warmer, wetter, denser, further, farther, thicker, steeper, exceed, surpass,
  outnumber, outsell, outsold, outscore, outearn, outweigh, outpace, outstrip, outspend, outspent, outraise, outlast,
  outlive, outdraw, outdrew, outproduce, overtake, eclipse, dwarf, above, over, top, extra, additional
less: >-
  less, fewer, lower, smaller, shorter, lighter, narrower, shallower, weaker, poorer, cheaper, quieter, colder, cooler,
  drier, rarer, thinner, lesser, sparser, below, under, undercut, short of, shy of
better: better, ahead, beat, lead, edge, outperform, outrank, outdo, outdid, faster, quicker, older, safer, defeat, prefer
worse: worse, behind, trail, lag, slower, younger, newer
later: later, after, follow, subsequent, since, next, succeed, more recent, more recently
earlier: earlier, before, prior, previous, precede, sooner, until
than: than, versus, vs, compare, relative to, against

most: >-
  most, highest, greatest, largest, biggest, longest, tallest, heaviest, widest, deepest, strongest, richest,
  wealthiest, priciest, costliest, dearest, busiest, hottest, warmest, wettest, densest, furthest, farthest, steepest,
  sharpest, deadliest, maximum, max, peak, record high, high point, all time high, topped out, its high, their high,
  be the record, a record, hold the record
least: >-
  least, lowest, fewest, smallest, shortest, lightest, narrowest, shallowest, weakest, poorest, cheapest, quietest,
  coldest, coolest, driest, rarest, thinnest, minimum, min, record low, low point, all time low, trough, its low, their low,
  bottomed out
best: best, top, lead, leader, fastest, quickest, oldest, head, dominate, number 1, no 1, favourite, favorite, safest
worst: worst, bottom, last, slowest, youngest, trail
first: first, earliest, oldest, opening, initial, debut, start, begin, inaugural
last: last, latest, newest, most recent, most recently, final, closing, end, youngest
rank: rank, place, finish, position, come in, come, spot, among, runner up, sit
runner_up: runner up, second only, next highest, next largest, next biggest, next lowest

# How a number is bounded or hedged.
over: over, above, exceed, surpass, top, pass, beyond, in excess of, north of, upwards of, break, clear, cross, past
under: under, below, short of, shy of, south of, beneath
at_least: >-
  at least, no less than, no fewer than, not less than, not fewer than, a minimum of, reach, as high as, as many as,
  as much as, get to, hit, manage
at_most: at most, no more than, not more than, no greater than, no higher than, up to, within, as low as, as few as
or_more: or more, or higher, or greater, or above, or over, or later, or after, or better, or longer, or older, and above, and up,
  and over, onward, onwards, and later, and after, plus, or larger, +
or_less: or less, or fewer, or lower, or below, or under, or earlier, or before, or worse, or shorter, or younger, and below,
  and under, and earlier, or smaller
about: about, around, roughly, approximately, approx, some, close to, near, circa, in the region of, ~, an estimated
nearly: nearly, almost, just under, just below, just shy of, just short of, a little under, slightly under,
  slightly less than, a bit under, not quite
just_over: just over, just above, a little over, slightly over, slightly more than, a little more than, a bit over,
  barely over, slightly above
between: between, from, range, span
until: to, and, through, until, till, thru, "-"
percent: "%, percent, per cent, pct"
points: point, pts, pp, percentage point

negation: not, no, never, none, neither, nor, nobody, nothing, nowhere, without, fail, unable, lack, non, no one, absent,
  not once, not one, not a single, free of, withhold
except: all but, other than, except, outside, besides, exclude, apart from, aside from, not include
all: all, every, each, always, both, throughout, everyone, everything, whole, entire, consistently, stay, remain, only,
  apiece, everywhere, without exception, across the board
majority: most, majority, mostly, usually, mainly, generally, typically, predominantly, more often than not, bulk, tend
minority: minority
only: only, sole, alone, lone, unique, exclusively, solely, just, no other, nobody else, no one else, single
several: several, multiple, many, more than once, again, repeat, some, few
same: same, equal, tie, identical, share, both, level, match, common, alike, as many, as much, equally, similar, even,
  unchanged
different: different, distinct, unique, separate, differ, various, vary
rest: other, rest, else, remaining, any, overall, average, mean, combined, put together, median
or: or, either, nor
streak: consecutive, row, straight, streak, successive, back to back, running, consecutively
adjacent: immediately, right after, right before, directly, next, follow, precede, previous, just before, just after,
  year before, year earlier, month before, day before, prior

sum: total, sum, combine, together, altogether, overall, add, cumulative, aggregate, in all, between them, across,
  collectively, all told, amount to, come to, add up to, sum up to
mean: average, mean, avg, typical, per
median: median, middle, midpoint
spread: range, spread, span, separate, gap, difference, within, apart, vary
difference: difference, gap, margin, apart, separate, differ, spread, lead, by, deficit, between
times: times, x, fold, twice, double, triple, quadruple, half, ratio, halve, multiple
share: share, account, make up, represent, proportion, fraction, out of, comprise, portion, percentage,
  proportionally, proportionately
rise: rise, grow, increase, climb, gain, jump, up, improve, surge, soar, expand, add, growth, double, triple, rebound,
  recover, upward, spike, boost, advance, uptick, swell, quadruple, raise, lift, hike, worsen, accelerate
fall: fall, decline, decrease, drop, shrink, down, dip, slip, slide, plunge, sink, lose, loss, cut, reduce, contract,
  halve, tumble, downward, shed, worsen, ease, slump, plummet, reduction, collapse, improve, dwindle, slow, slash
change: change, move, swing, shift
steady: every, each, steadily, consistently, continuously, always, straight, consecutive, never, constantly, year on year,
  year after year, row, without
occasions: time, occasion, different, separate, instance, entry, row, other
frequency: common, often, frequent, frequently, popular, appear, times, numerous, number of
win: win, victory, beat, defeat, winner
lose: lose, loss, defeat
draw: draw, tie
positive: positive, profit, surplus
negative: negative, deficit, in the red

# Phrases whose words would otherwise be taken for cues.
idiom: add up to, sum up to, at all, at most times, not only, at last, go on to, top out at, lock up, pick up, rack up,
  end up, show up, set up, take up, put up, on top of

# Words that only look like superlatives or comparatives.
no_degree: outdoor, outcome, output, outlet, outlay, outlier, outbreak, outage, outline, outlook, outer, outflow,
  outstanding, outpatient, outfield, outbound, outgoing, outfit, outright,
  interest, forest, request, contest, harvest, guest, protest, invest, suggest, arrest, honest, modest,
  midwest, northwest, southwest, budapest, bucharest, quest, chest, crest

# Where one clause may end and another begin.
joins: and, but, while, whereas, ;, although, though, yet, despite, however, whilst
weak_joins: with, at, which

# What headers say of their column.
whole_header: total, tot, all, overall, population, pop
ranking_header: rank, place, position, pos, seed, pick, grid, finish, round, peak, standing, ranking, overall
time_header: year, yr, season, date, month, day, week, quarter, period, time, decade
percent_header: "%, percent, pct, percentage, perc"
identifier_header: id, code, zip, fips, phone, identifier, isbn
