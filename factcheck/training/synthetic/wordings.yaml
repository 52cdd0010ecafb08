# How generated statements are worded.
# <a|b> is either wording. [a|b] is a when the reading points up and b when it points down.
# {name} is a synonym from below or one of these slots:
#   e f h: entities or groups    m m2: amounts    n n2: the numbers claimed    t t2: bounds    y y2: times
#   thing things: what a row is    g gcol gcols: a group and its column    nth: a place
# A wording with a colon is a note, and takes the last wording of its scope.

synonyms:
  is: <is|was>
  are: <are|were>
  has: <has|had|has|had|recorded|posted|shows|reported>
  have: <have|had|have|had|recorded|show>
  highest: "[<highest|highest|largest|greatest|biggest|top>|<lowest|lowest|smallest>]"
  higher: "[<higher|higher|greater|larger|bigger>|<lower|lower|smaller>]"
  above: "[<above|over|more than|greater than|higher than|in excess of>|<below|under|less than|lower than>]"
  rose: "[<rose|grew|increased|climbed|went up|jumped>|<fell|dropped|declined|decreased|went down|shrank>]"
  average: <average|average|mean|avg>
  total: <total|total|combined|overall>
  the_only: <the only|the only|the sole|the one>

scopes:
  group:
  - "<for|in|within> {x}, {s}"
  - "<in|within> the {x} {xcol}, {s}"
  - "<looking only at|taking just|considering> {x}, {s}"
  - "{s} for {x}"
  - "where the {xcol} is {x}, {s}"
  - "for {x}, {s}"
  period: ["<in|in|during> {x}, {s}", "{s} <in|in|during|for> {x}", "in {x} {s}", "in {x}, {s}"]
  day: ["{s} on {x}", "on {x}, {s}"]
  between: ["{s} between {first} and {last}", "{s} from {first} <to|through> {last}", "between {first} and {last}, {s}",
            "from {first} to {last}, {s}"]
  after: ["{s} after {first}", "after {first}, {s}"]
  before: ["{s} <before|prior to> {last}", "before {last}, {s}"]
dated: [count, aggregate, quantifier]  # kinds that a period turns into date_range
joints: ["{a}, <while|and|but|whereas> {b}", "{a} <and|while> {b}", "{a}; {b}"]

rows: [entry, record, row]
values: [figure, value, number]
counts: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
ordinals: [first, second, third, fourth, fifth]
scales: {trillion: 1.0e+12, billion: 1.0e+9, million: 1.0e+6}
units: {"%": ["%", "%", "%", " percent", " per cent"], times: [" times"]}
hedges:
  about: [about, about, roughly, around, approximately]
  nearly: [nearly, almost, just under]
  just over: [just over, a little over, slightly more than]
  ">": [more than, over]
  "<": [less than, under]
  ">=": [at least]

abbreviations:
  {"#": number of, adj: adjusted, amt: amount, ann: annual, avg: average, chg: change, cnt: count, dem: Democratic, dept: department,
   est: estimated, exp: expectancy, hr: heart rate, hrs: hours, mdn: median, n: number of, num: number of,
   pct: percentage, perc: percentage, pop: population, prop: proportion, pts: points, qty: quantity, rev: revenue,
   temp: temperature, tot: total, wkday: weekday, yrs: years}
lists:  # of words in headers
  units: usd gbp eur km kg g m mm cm mi ft lb lbs c f k mn bn 000s mw gwh kwh min mins sec s ms ugm3 sqft mph kph
  not_amounts: column unnamed id code fips zip lat lon long latitude longitude year month day week date rank district
    congress round season number no episode pick
  not_nouns: name id code title column 1 full
  not_names: "yes no true false none total all unknown"
  rates: rate average mean median per age price temperature index score rating height weight length depth percentage
    percent share ratio margin speed max min high low open close grade level fee income rent salary size expectancy bp lifespan approval
  small: of per to in with without non no not by or and
  vague: total value count number amount figure percentage share size score time lower upper higher result
  fractions: rate share proportion probability percentage

readings:
  lookup:
    kind: lookup
    weight: 9
    wordings:
    - "{e} {has} <a |>{m} of {n}"
    - "the {m} <of|for> {e} {is} {n}"
    - "{e}'s {m} <is|was|stands at|came to|came in at> {n}"
    - "{m} <at|for|in> {e} <reached|stood at|was|hit> {n}"
    - "{e}: {m} {n}"
    - "{e} {m} {is} {n}"
    - "{e} <comes|came> in at {n} <for|on> {m}"
    - "the <data|table|figures> put {e}'s {m} at {n}"
    - "{e} is listed with {m} of {n}"
    negated: ["{e}'s {m} <is not|was not|isn't> {n}", "{e} <does|did> not have {m} of {n}"]
  two_amounts:
    kind: compound
    wordings:
    - "{e} {has} {m} of {n} and {m2} of {n2}"
    - "{e}'s {m} {is} {n}, <and|while|but> its {m2} {is} {n2}"
    - "{e}: {m} {n}, {m2} {n2}"
    - "with {m} of {n}, {e} {has} {m2} of {n2}"
  two_entities:
    kind: compound
    wordings:
    - "{e} {has} {m} of {n}, <against|compared with|versus> {n2} for {f}"
    - "{m} {is} {n} for {e} and {n2} for {f}"
    - "{e} and {f} {have} {m} of {n} and {n2}<, respectively| respectively>"
    - "{m}: {e} {n}, {f} {n2}"
  listed:
    kind: quantifier
    wordings:
    - "{e}, {f} and {h} <all|each> {have} {m} {above} {t}"
    - "{m} {is} {above} {t} <for|in> {e}, {f} and {h}"
    - "each of {e}, {f} and {h} {has} {m} {above} {t}"
    - "{e}, {f}, and {h} {are} all {above} {t} <on|in> {m}"
  top_with_value:
    kind: compound
    wordings:
    - "{e} {has} the {highest} {m}, <at|with> {n}"
    - "at {n}, {e}'s {m} {is} the {highest}"
    - "{e} [leads|is last] on {m} with {n}"
    - "{m} [peaked|bottomed out] at {n} <in|with> {e}"
  of_the_top:
    kind: superlative
    wordings:
    - "the {thing} with the {highest} {m2} {has} {m} of {n}"
    - "{m} {is} {n} for the {thing} with the {highest} {m2}"
    - "the {thing} whose {m2} {is} {highest} {has} {m} of {n}"
  count_beyond:
    kind: count
    weight: 2.5
    wordings:
    - "{n} {things} {have} {m} {above} {t}"
    - "{m} {is} {above} {t} <in|for> {n} {things}"
    - "there {are} {n} {things} with {m} {above} {t}"
    - "the number of {things} with {m} {above} {t} {is} {n}"
    - "{things} with {m} {above} {t}: {n}"
    - "{n} of the {things} [<top|topped|exceed|exceeded>|<fall short of|stayed under>] {t} <in|on> {m}"
    - "{m} [<exceeded|topped|passed>|<was below|came in under>] {t} in {n} {things}"
    - "<a total of|in all,|we count> {n} {things} {have} {m} {above} {t}"
  count_between:
    kind: date_range
    wordings:
    - "{n} {things} {have} {m} between {t} and {t2}"
    - "{m} <falls|lies|was> between {t} and {t2} for {n} {things}"
    - "there {are} {n} {things} with {m} <from|in the range> {t} to {t2}"
  count_in_group:
    kind: count
    weight: 1.5
    wordings:
    - "there {are} {n} {g} {things}"
    - "{g} <accounts for|has|had|makes up> {n} <of the |>{things}"
    - "{n} {things} <have|list|show> {g} as their {gcol}"
    - "{n} {things} <belong to|fall under|are in> the {g} {gcol}"
    - "{g} <appears|shows up|is listed|comes up> {n} times"
    - "{g} {things}: {n}"
    - "the <list|table|data> <includes|contains|has> {n} {things} <for|under> {g}"
    - "the number of {g} {things} {is} {n}"
  count_in_period:
    kind: count
    wordings:
    - "there {are} {n} {things} <in|for|from> {g}"
    - "{n} {things} <date from|fall in|were logged in> {g}"
    - "{g} <saw|has|had> {n} {things}"
  count_relative:
    kind: comparative
    weight: 1.5
    wordings:
    - "{n} {things} {have} <a |>{higher} {m} than {e}"
    - "there {are} {n} {things} with {m} {higher} than {e}'s"
    - "{n} {things} <rank|come|sit> [above|below] {e} <on|in|for> {m}"
    - "{m} {is} {higher} than {e}'s in {n} {things}"
  count_versus:
    kind: comparative
    weight: 1.5
    wordings:
    - "{n} {things} {have} {higher} {m} than {m2}"
    - "{m} {is} {higher} than {m2} <in|for> {n} {things}"
    - "{m} [<exceeds|beat|topped>|<trails|is below>] {m2} in {n} {things}"
  distinct:
    kind: count
    wordings:
    - "there {are} {n} <different|distinct|unique> {gcols}"
    - "the {things} <span|cover|come from|fall into> {n} <different |>{gcols}"
    - "{n} <different |separate |>{gcols} <appear|are represented|are listed|feature>"
    - "the <data|table|list> <covers|includes> {n} {gcols}"
    - "<distinct|unique> {gcols}: {n}"
    - "the number of <different |distinct |>{gcols} {is} {n}"
  sum:
    kind: aggregate
    weight: 2.5
    wordings:
    - "<the |>{total} {m} <is|was|comes to|came to> {n}"
    - "{m} <adds up to|totals|totalled|sums to|amounted to> {n}"
    - "<together|combined|between them|altogether>, the {things} {have} {m} of {n}"
    - "the sum of {m} {is} {n}"
    - "{m} across all {things} <comes to|totals|adds up to> {n}"
    - "{m} total: {n}"
    - "{m} <came to|reached|was> {n} in <total|all>"
    - "adding up {m} gives {n}"
    negated: ["total {m} <is not|was not> {n}", "{m} <does not|doesn't> add up to {n}"]
  mean:
    kind: aggregate
    weight: 1.5
    wordings:
    - "<the |>{average} {m} {is} {n}"
    - "{m} <averages|averaged> {n}"
    - "on average, {m} <is|was|comes to> {n}"
    - "the {things} {have} an average {m} of {n}"
    - "the average {thing} {has} {m} of {n}"
    - "{average} {m}: {n}"
    - "{m} {is} {n} on average"
    - "{m} <works out to|averages out to> {n} per {thing}"
    negated: ["the {average} {m} <is not|isn't> {n}", "{m} <does|did> not average {n}"]
  median:
    kind: aggregate
    wordings:
    - "<the |>median {m} <is|was|stands at> {n}"
    - "the median {thing} {has} {m} of {n}"
    - "{m} has a median of {n}"
    - "median {m}: {n}"
  max:
    kind: aggregate
    weight: 0.6
    wordings: ["the <highest|maximum|largest|top> {m} <on record |>{is} {n}", "{m} <peaks|peaked|tops out> at {n}",
               "max {m}: {n}"]
  min:
    kind: aggregate
    weight: 0.5
    wordings: ["the <lowest|minimum|smallest> {m} <on record |>{is} {n}", "{m} <bottoms|bottomed> out at {n}",
               "min {m}: {n}"]
  share_beyond:
    kind: difference
    wordings:
    - "{n} of <the |all |>{things} {have} {m} {above} {t}"
    - "{m} {is} {above} {t} <in|for> {n} of <the |>{things}"
    - "the <share|proportion> of {things} with {m} {above} {t} {is} {n}"
  share_in_group:
    kind: difference
    wordings:
    - "{g} <accounts for|makes up|represents> {n} of <the |all |>{things}"
    - "{n} of <the |>{things} <fall under|belong to|are listed under> {g}"
    - "the <share|proportion|percentage> of {g} {things} {is} {n}"
    - "{g} {things} <make|made> up {n} of the <total|list>"
  share_of_sum:
    kind: difference
    weight: 2
    wordings:
    - "{e} <accounts for|accounted for|makes up|contributed> {n} of <total|all|the overall> {m}"
    - "{e}'s share of <total |>{m} {is} {n}"
    - "{n} of <all|the total> {m} <comes|came> from {e}"
    - "{e}: {n} of total {m}"
  superlative:
    kind: superlative
    weight: 8
    wordings:
    - "{e} {has} the {highest} {m}"
    - "{e} {has} the [most|<fewest|least>] {m}"
    - "{m} {is} [highest|lowest] <in|for|at> {e}"
    - "the {thing} with the {highest} {m} {is} {e}"
    - "{e} [<leads|tops the list|ranks first|comes out on top>|<comes last|ranks last|is bottom>] <on|in|for> {m}"
    - "no <other |>{thing} {has} {higher} {m} than {e}"
    - "{e} {has} {higher} {m} than any other {thing}"
    - "{highest} {m}: {e}"
    - "{e}'s {m} {is} the {highest} <of all|of any {thing}|on the list>"
    - "the {highest} {m} <belongs to|was recorded by|goes to> {e}"
    negated:
    - "{e} <does not|did not|doesn't> have the {highest} {m}"
    - "{e} {is} not the {thing} with the {highest} {m}"
    - "{m} {is} not [highest|lowest] for {e}"
  nth:
    kind: ordinal
    weight: 6
    wordings:
    - "{e} {has} the {nth}<-| >[<highest|largest|biggest>|<lowest|smallest>] {m}"
    - "{e} <ranks|ranked|comes|is> {nth}[| from the bottom] <in|on|for|by> {m}"
    - "the {nth} [highest|lowest] {m} <belongs to|is that of|was in> {e}"
    - "{nth} [highest|lowest] {m}: {e}"
    - "{e}'s {m} {is} the {nth}-[highest|lowest]"
    - "by {m}, {e} {is} the {nth} [largest|smallest] {thing}"
    - "the {thing} with the {nth} [highest|lowest] {m} {is} {e}"
    - "{e} <takes|took|is in> {nth}[| to last] place for {m}"
    negated: ["{e} <does|did> not have the {nth} [highest|lowest] {m}", "{e}'s {m} {is} not the {nth}-[highest|lowest]"]
  rank_by_count:
    kind: group
    weight: 1.5
    wordings:
    - "{e} <has|had|accounts for> the [most|fewest] {things}"
    - "{e} {is} the [most|least] <common|frequent> {gcol}"
    - "the {gcol} with the [most|fewest] {things} {is} {e}"
    - "no {gcol} <has|had> [more|fewer] {things} than {e}"
    - "{e} <appears|comes up> [more|less] often than any other {gcol}"
    - "[most|least] common {gcol}: {e}"
    negated: ["{e} {is} not the [most|least] common {gcol}", "{e} does not have the [most|fewest] {things}"]
  rank_by_sum:
    kind: group
    weight: 2
    wordings:
    - "{e} {has} the {highest} {total} {m}<| of any {gcol}>"
    - "<summed|totalled|added up> by {gcol}, {m} {is} [highest|lowest] for {e}"
    - "the {gcol} with the {highest} {total} {m} {is} {e}"
    - "{e} [leads|trails] all {gcols} in total {m}"
    - "{highest} total {m} by {gcol}: {e}"
    negated: ["{e} <does|did> not have the {highest} total {m}"]
  rank_by_mean:
    kind: group
    weight: 2
    wordings:
    - "{e} {has} the {highest} {average} {m}<| of any {gcol}>"
    - "on average, {m} {is} [highest|lowest] <in|for> {e}"
    - "the {gcol} with the {highest} {average} {m} {is} {e}"
    - "{e} <averages|averaged> the {highest} {m}"
    - "{e} [tops the|is last of the] {gcols} on {average} {m}"
    - "{highest} {average} {m}: {e}"
    negated: ["{e} <does|did> not have the {highest} {average} {m}", "{average} {m} {is} not [highest|lowest] for {e}"]
  nth_by_count:
    kind: ordinal
    weight: 0.7
    wordings: ["{e} {is} the {nth} [most|least] <common|frequent> {gcol}", "{e} has the {nth}-[most|fewest] {things}"]
  nth_by_sum:
    kind: ordinal
    weight: 0.7
    wordings: ["{e} {has} the {nth}-[highest|lowest] {total} {m}", "{e} ranks {nth}[| from last] among {gcols} by total {m}"]
  nth_by_mean:
    kind: ordinal
    weight: 0.7
    wordings: ["{e} {has} the {nth}-[highest|lowest] {average} {m}", "{e} comes {nth}[| from the bottom] on {average} {m}"]
  compare_rows:
    kind: comparative
    weight: 5
    wordings:
    - "{e} {has} <a |>{higher} {m} than {f}"
    - "{m} {is} {higher} <in|for> {e} than <in|for> {f}"
    - "{e}'s {m} [<exceeds|tops|is above>|<trails|is below|falls short of>] {f}'s"
    - "{e} [<beats|is ahead of|outranks>|<lags|is behind|trails>] {f} <on|in> {m}"
    - "compared <with|to> {f}, {e} {has} {higher} {m}"
    - "{m}: {e} [above|below] {f}"
    - "the {m} of {e} {is} {higher} than that of {f}"
    - "{f} {has} [lower|higher] {m} than {e}"
    negated:
    - "{e} <does|did> not have {higher} {m} than {f}"
    - "{e}'s {m} {is} <no|not> {higher} than {f}'s"
    - "{e} <does|did> not [exceed|trail] {f} in {m}"
  compare_columns:
    kind: comparative
    weight: 2
    wordings:
    - "{e} {has} {higher} {m} than {m2}"
    - "{e}'s {m} {is} {higher} than its {m2}"
    - "<for|in|at> {e}, {m} [<exceeds|outstripped>|<is below|trailed>] {m2}"
    negated: ["{e}'s {m} {is} not {higher} than its {m2}"]
  compare_counts:
    kind: group
    wordings:
    - "there {are} [more|fewer] {e} {things} than {f} <ones|{things}>"
    - "{e} <has|had> [more|fewer] {things} than {f}"
    - "{e} {things} [outnumber|are outnumbered by] {f} ones"
    - "{e} {is} [more|less] <common|frequent> than {f}"
    negated: ["{e} does not have [more|fewer] {things} than {f}"]
  compare_sums:
    kind: group
    wordings:
    - "{e} {has} {higher} {total} {m} than {f}"
    - "{total} {m} {is} {higher} for {e} than for {f}"
    - "in total, {e} [beats|trails] {f} on {m}"
  compare_means:
    kind: group
    weight: 1.5
    wordings:
    - "{e} {has} <a |>{higher} {average} {m} than {f}"
    - "on average, {m} {is} {higher} <for|in> {e} than <for|in> {f}"
    - "{e} {things} <average|averaged> {higher} {m} than {f} ones"
    - "{average} {m}: {e} [above|below] {f}"
    negated: ["{average} {m} {is} <no|not> {higher} for {e} than for {f}"]
  compare_times:
    kind: date_range
    weight: 3
    wordings:
    - "{m} {rose} <from {y} to {y2}|between {y} and {y2}>"
    - "{m} was {higher} in {y2} than in {y}"
    - "{m} was [up|down] in {y2} <on|compared with|from> {y}"
    negated: ["{m} did not [<rise|grow|increase>|<fall|drop|decline>] between {y} and {y2}"]
  wide_compare:
    kind: comparative
    weight: 7
    wordings:
    - "{e}'s {m} {rose} <from {y} to {y2}|between {y} and {y2}>"
    - "{e} {has} {higher} {m} in {y2} than in {y}"
    - "the {m} for {e} was [up|down] in {y2} <on|compared with> {y}"
    negated: ["{e}'s {m} did not [<rise|grow>|<fall|drop>] from {y} to {y2}"]
  gap:
    kind: difference
    weight: 2
    wordings:
    - "{e}'s {m} {is} {n} [higher|lower] than {f}'s"
    - "{e} [<leads|beats|tops>|<trails|lags>] {f} by {n} <in|on> {m}"
    - "{m} for {e} [exceeds|falls short of] that of {f} by {n}"
    - "the <gap|difference> in {m} between {e} and {f} {is} {n}"
    - "{e} {is} {n} [ahead of|behind] {f} <in|on> {m}"
    - "{m}: {e} {n} [above|below] {f}"
  gap_of_counts:
    kind: difference
    weight: 0.6
    wordings: ["{e} <has|had> {n} [more|fewer] {things} than {f}", "there {are} {n} [more|fewer] {e} {things} than {f} ones"]
  gap_of_means:
    kind: difference
    weight: 0.6
    wordings: ["{average} {m} {is} {n} [higher|lower] for {e} than for {f}", "on average {e} [leads|trails] {f} by {n} in {m}"]
  ratio:
    kind: difference
    weight: 3
    wordings:
    - "{e} {has} {n} the {m} of {f}"
    - "{e}'s {m} {is} {n} <that of {f}|{f}'s>"
    - "{m} {is} {n} as <high|large> <in|for> {e} as <in|for> {f}"
  percent_gap:
    kind: difference
    wordings:
    - "{e}'s {m} {is} {n} [higher|lower] than {f}'s"
    - "{e} {has} {n} [more|less] {m} than {f}"
    - "{m} for {e} {is} {n} [above|below] that of {f}"
  change:
    kind: difference
    weight: 2
    wordings:
    - "{m} {rose} by {n} <from {y} to {y2}|between {y} and {y2}>"
    - "{m} was {n} [higher|lower] in {y2} than in {y}"
    - "from {y} to {y2}, {m} {rose} by {n}"
  percent_change:
    kind: difference
    weight: 3
    wordings:
    - "{m} {rose} <by |>{n} <from {y} to {y2}|between {y} and {y2}>"
    - "{m} in {y2} was [up|down] {n} <on|from|compared with> {y}"
    - "between {y} and {y2} there was [a rise|a drop] of {n} in {m}"
    - "{m} {y} to {y2}: [up|down] {n}"
  wide_change:
    kind: difference
    weight: 5
    wordings:
    - "{e}'s {m} {rose} by {n} <from {y} to {y2}|between {y} and {y2}>"
    - "the {m} for {e} was {n} [higher|lower] in {y2} than in {y}"
  wide_percent_change:
    kind: difference
    weight: 5
    wordings:
    - "{e}'s {m} {rose} <by |>{n} <from {y} to {y2}|between {y} and {y2}>"
    - "{e} saw its {m} [<rise|grow>|<fall|drop>] {n} between {y} and {y2}"
    - "{e}: {y2} {m} [up|down] {n} on {y}"
  wide_peak:
    kind: superlative
    weight: 8
    wordings:
    - "{e}'s {m} [peaked|<bottomed out|hit its low>] in {y}"
    - "{e} {has} its {highest} {m} in {y}"
    - "the {m} for {e} was [highest|lowest] in {y}"
    negated: ["{e}'s {m} was not at its [highest|lowest] in {y}"]
  wide_trend:
    kind: date_range
    weight: 14
    wordings:
    - "{e}'s {m} {rose} <steadily|every time|at every step|without a break|consistently>"
    - "the {m} for {e} <has kept|kept> [<rising|growing>|<falling|dropping>] throughout"
  trend:
    kind: date_range
    weight: 12
    wordings:
    - "{m} {rose} <every|each> {thing} <from {y} to {y2}|between {y} and {y2}>"
    - "from {y} to {y2}, {m} {rose} <steadily|continuously|without a break>"
    - "{m} kept [<rising|climbing>|<falling|sliding>] {thing} after {thing} from {y} to {y2}"
    negated: ["{m} did not [rise|fall] every {thing} from {y} to {y2}"]
  all:
    kind: quantifier
    weight: 1.3
    wordings:
    - "<every|each> {thing} {has} {m} {above} {t}"
    - "all <the |of the |>{things} {have} {m} {above} {t}"
    - "{m} {is} {above} {t} <in every {thing}|for all {things}|across the board>"
    - "{m} <is always|was always|always stayed> {above} {t}"
    - "without exception, the {things} {have} {m} {above} {t}"
    negated: ["not every {thing} {has} {m} {above} {t}", "not all {things} {have} {m} {above} {t}",
              "{m} {is} not always {above} {t}"]
  most:
    kind: quantifier
    weight: 1
    wordings:
    - "<most|most of the|the majority of|a majority of> {things} {have} {m} {above} {t}"
    - "{m} {is} {above} {t} <in|for> most {things}"
    - "{m} {is} <usually|mostly> {above} {t}"
  only:
    kind: quantifier
    weight: 2
    wordings:
    - "only {e} {has} {m} {above} {t}"
    - "{e} {is} {the_only} {thing} with {m} {above} {t}"
    - "{m} {is} {above} {t} only <in|for> {e}"
    - "{e} alone {has} {m} {above} {t}"
    negated: ["{e} {is} not the only {thing} with {m} {above} {t}"]
  none:
    kind: negation
    weight: 1.3
    wordings:
    - "<no|not one|not a single> {thing} {has} {m} {above} {t}"
    - "none of the {things} {have} {m} {above} {t}"
    - "{m} never [<exceeds|exceeded|topped|went above>|<falls below|dropped below|went under>] {t}"
    - "there {is} no {thing} with {m} {above} {t}"
    - "{m} {is} not {above} {t} in any {thing}"
    - "nowhere {is} {m} {above} {t}"
