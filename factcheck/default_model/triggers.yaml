# The reasoning types of the SaMoE paper, for TabFact and for tables in general. The format is in docs/adapting.md.
# Each type is one expert. A pool acts through training: factcheck train --triggers FILE
version: 1

types:
  count:
    triggers:
      only [number]: 1.6
      "[number] times": 2.0
      "[number] of": 1.6
      there be [number]: 1.6
      for [number]: 1.6
      out of [number]: 1.8
      ^ [number]: 1.4
      in [number]: 1.2
      a total of [number]: 1.0
      on [number]: 0.7
      with [number]: 0.2
    ignore:
      - "[number] more"
      - "[number] [month]"
      - "[number] of [month]"
      - "[month] [number]"
      - "[number] [scale]"
  superlative:
    weight: 1.5
    once: true
    skip_table_words: true
    triggers: ["[JJS]", "[RBS]"]
  comparative:
    weight: 1.5
    once: true
    skip_table_words: true
    triggers: ["[JJR]", "[RBR]"]
  negation:
    weight: 1.5
    once: true
    skip_table_words: true
    triggers: [not, "no", never, neither, none, unable, outside, didn't, won't, wasn't, isn't, aren't, haven't, weren't]
  other:
    base: 0.6

largest_number: 100

# Every other pool has the forms and tags below too, unless it redefines them.

# A pattern's word also matches these forms of it.
forms:
  be: [is, are, was, were, been, being, am]
  have: [has, had, having]
  times: [time]
  not: [cannot, can't, couldn't, doesn't, don't, hadn't, hasn't, wouldn't]

# For NLTK's lexicon and regular-expression taggers. A listed word wins over `match`.
tags:
  JJS:
    match: "[a-z]{3,}est"
    words: [best, worst, least]
  RBS:
    words: [most]
  JJR:
    words: [
      better, bigger, bolder, brighter, broader, busier, calmer, cheaper, cleaner, clearer, closer, colder, cooler,
      costlier, darker, deeper, denser, drier, easier, elder, farther, faster, fatter, fewer, finer, firmer, flatter,
      fresher, fuller, further, greater, greener, happier, harder, harsher, healthier, heavier, higher, hotter,
      larger, leaner, lesser, lighter, longer, louder, lower, milder, narrower, nearer, newer, older, poorer, pricier,
      purer, quicker, quieter, rainier, rarer, richer, riskier, rougher, safer, shallower, sharper, shorter, simpler,
      slimmer, slower, smaller, smarter, smoother, softer, sparser, steeper, stricter, stronger, sweeter, taller,
      thicker, thinner, tighter, tinier, tougher, warmer, weaker, wealthier, wetter, wider, worse, younger,
    ]
  RBR:
    words: [more, less, earlier, later, sooner]
  # Words that only end like a superlative.
  NN:
    words: [
      arrest, attest, behest, bequest, bucharest, budapest, chest, conquest, contest, crest, detest, digest, earnest,
      ernest, everest, forest, forrest, guest, harvest, honest, infest, ingest, inquest, interest, invest, manifest,
      midwest, modest, northwest, priest, protest, quest, qwest, rainforest, request, southwest, suggest, tempest,
      unrest,
    ]
