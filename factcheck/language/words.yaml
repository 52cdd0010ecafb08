# Words that the tokeniser and the number reader know, besides those in tables/words. Entries are split at commas.

# Forms that a stemmer cannot reach, by their base form.
irregular:
  be: am, is, are, was, were, been, being
  have: has, had, having
  do: does, did, done
  go: goes, went, gone
  "not": cannot, dont, doesnt, didnt, isnt, wasnt, arent, werent, hasnt, havent, hadnt, wont, cant
  bear: born, borne
  beat: beaten
  become: became
  begin: began, begun
  break: broke, broken
  bring: brought
  build: built
  buy: bought
  catch: caught
  child: children
  choose: chose, chosen
  come: came
  draw: drew, drawn
  drink: drank, drunk
  drive: drove, driven
  eat: ate, eaten
  fall: fell, fallen
  fight: fought
  fly: flew, flown
  foot: feet
  get: got, gotten
  give: gave, given
  grow: grew, grown
  hold: held
  keep: kept
  know: knew, known
  lead: led
  leave: left
  lose: lost
  make: made
  man: men
  meet: met
  overtake: overtook, overtaken
  pay: paid
  ride: rode, ridden
  rise: rose, risen
  run: ran
  say: said
  see: saw, seen
  sell: sold
  send: sent
  shoot: shot
  show: shown
  shrink: shrank, shrunk
  sing: sang, sung
  sink: sank, sunk
  sit: sat
  slide: slid
  speak: spoke, spoken
  spend: spent
  stand: stood
  steal: stole, stolen
  swim: swam, swum
  take: took, taken
  teach: taught
  throw: threw, thrown
  wear: wore, worn
  win: won
  woman: women
  write: wrote, written

# Words that state a number without being one.
amounts: {once: 1, twice: 2, double: 2, thrice: 3, triple: 3, quadruple: 4, dozen: 12}
fractions: {half: 2, halve: 2, third: 3, quarter: 4, fifth: 5, sixth: 6, eighth: 8, tenth: 10}
decades: [twenties, thirties, forties, fifties, sixties, seventies, eighties, nineties]
# Scales that only a statement uses.
scales: {dozen: 12, k: 1000, m: 1000000, mil: 1000000, mill: 1000000, b: 1000000000}

# Units that convert into each other: their names, and their size in the first unit of the group.
units:
  mass: {"g, gram": 1, "mg, milligram": 0.001, "kg, kilo, kilogram": 1000, "tonne": 1000000, "lb, lbs, pound": 453.59237,
    "oz, ounce": 28.349523}
  length: {"m, metre, meter": 1, "mm, millimetre, millimeter": 0.001, "cm, centimetre, centimeter": 0.01,
    "km, kilometre, kilometer": 1000, "mi, mile": 1609.344, "ft, foot": 0.3048, "inch": 0.0254}
  time: {"sec, second": 1, "ms, millisecond": 0.001, "mins, minute": 60, "hr, hrs, hour": 3600}
  power: {"kw, kilowatt": 1, "mw, megawatt": 1000, "gw, gigawatt": 1000000}
  energy: {"kwh": 1, "mwh": 1000, "gwh": 1000000, "twh": 1000000000}
  volume: {"ml, millilitre, milliliter": 1, "litre, liter": 1000}

weekdays: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]

# Names, their adjectives and the codes that tables use for them, which spelling and word vectors cannot recover.
short_forms: ["united states, us, usa, u s, u s a, america, american, united states of america",
  "united kingdom, uk, u k, gbr, great britain, britain, british", "win, w, victory, beat, defeat", "lose, l, loss",
  "draw, d, t, tie", "male, m, man, boy", "female, f, woman, girl", "democrat, d, dem, democratic",
  "republican, r, rep, gop", "home, h", "away, a", "left, l", "right, r", "alabama, al", "alaska, ak", "arizona, az",
  "arkansas, ar", "california, ca", "colorado, co", "connecticut, ct", "delaware, de", "district of columbia, dc",
  "florida, fl", "georgia, ga", "hawaii, hi", "idaho, id", "illinois, il", "indiana, in", "iowa, ia", "kansas, ks",
  "kentucky, ky", "louisiana, la", "maine, me", "maryland, md", "massachusetts, ma", "michigan, mi", "minnesota, mn",
  "mississippi, ms", "missouri, mo", "montana, mt", "nebraska, ne", "nevada, nv", "new hampshire, nh",
  "new jersey, nj", "new mexico, nm", "new york, ny", "north carolina, nc", "north dakota, nd", "ohio, oh",
  "oklahoma, ok", "oregon, or", "pennsylvania, pa", "puerto rico, pr", "rhode island, ri", "south carolina, sc",
  "south dakota, sd", "tennessee, tn", "texas, tx", "utah, ut", "vermont, vt", "virginia, va", "washington, wa",
  "west virginia, wv", "wisconsin, wi", "wyoming, wy", "los angeles, la", "monday, mon", "tuesday, tue",
  "wednesday, wed", "thursday, thu", "friday, fri", "sunday, sun",
  "afghanistan, afghan, afg", "algeria, algerian, dza, alg", "argentina, argentine, argentinian, arg",
  "australia, australian, aussie, aus", "austria, austrian, aut", "bangladesh, bangladeshi, bgd",
  "belarus, belarusian, blr", "belgium, belgian, bel", "brazil, brazilian, bra", "bulgaria, bulgarian, bgr, bul",
  "canada, canadian, can", "chile, chilean, chl, chi", "china, chinese, chn", "colombia, colombian, col",
  "croatia, croatian, hrv, cro", "cuba, cuban, cub", "czech republic, czechia, czech, cze",
  "denmark, danish, dane, dnk, den", "egypt, egyptian, egy", "england, english, eng", "estonia, estonian, est",
  "ethiopia, ethiopian, eth", "finland, finnish, finn, fin", "france, french, fra", "germany, german, deu, ger",
  "greece, greek, grc, gre", "hungary, hungarian, hun", "iceland, icelandic, isl", "india, indian, ind",
  "indonesia, indonesian, idn", "iran, iranian, irn", "iraq, iraqi, irq", "ireland, irish, irl",
  "israel, israeli, isr", "italy, italian, ita", "jamaica, jamaican, jam", "japan, japanese, jpn",
  "kenya, kenyan, ken", "latvia, latvian, lva", "lithuania, lithuanian, ltu", "luxembourg, lux",
  "malaysia, malaysian, mys", "mexico, mexican, mex", "morocco, moroccan, mar",
  "netherlands, dutch, holland, nld, ned", "new zealand, new zealander, kiwi, nzl", "nigeria, nigerian, nga",
  "norway, norwegian, nor", "pakistan, pakistani, pak", "peru, peruvian, per", "philippines, filipino, phl",
  "poland, polish, pole, pol", "portugal, portuguese, prt, por", "romania, romanian, rou",
  "russia, russian, russian federation, rus", "saudi arabia, saudi, sau", "scotland, scottish, scot, sco",
  "serbia, serbian, srb", "slovakia, slovak, svk", "slovenia, slovenian, svn",
  "south africa, south african, zaf, rsa", "south korea, south korean, korean, kor",
  "soviet union, soviet, ussr, urs", "spain, spanish, spaniard, esp", "sweden, swedish, swede, swe",
  "switzerland, swiss, che, sui", "thailand, thai, tha", "turkey, turkish, turk, turkiye, tur",
  "ukraine, ukrainian, ukr", "united arab emirates, emirati, uae", "venezuela, venezuelan, ven",
  "vietnam, vietnamese, viet nam, vnm", "wales, welsh, wal"]
