# Reasoning types for statements about accounts, budgets and sales. The format is in docs/adapting.md.
# Each type is one expert. A pool acts through training: factcheck train --triggers finance
version: 1

types:
  change:
    once: true
    skip_table_words: true
    triggers:
      "[MOVE]": 1.6
      "[MOVE] by": 2.0
      year on year: 2.0
      year-on-year: 2.0
      year over year: 2.0
      unchanged: 1.5
      flat: 1.0
  share:
    once: true
    triggers:
      "% of": 2.0
      percent of: 2.0
      account for: 2.0
      make up: 1.6
      share of: 1.6
      half of: 1.6
      third of: 1.4
      ratio: 1.2
  total:
    once: true
    skip_table_words: true
    triggers: [total, combined, together, altogether, sum, average, mean, median, add up]
  superlative:
    once: true
    skip_table_words: true
    triggers: ["[JJS]", "[RBS]", peak, top]
  comparative:
    once: true
    skip_table_words: true
    triggers: ["[JJR]", "[RBR]", exceed, outperform, ahead of, behind]
  other:

forms:
  account: [accounts, accounted, accounting]
  add: [adds, added]
  exceed: [exceeds, exceeded]
  make: [makes, made]
  outperform: [outperforms, outperformed]
  peak: [peaks, peaked]

tags:
  MOVE:
    words: [
      rise, rises, rose, risen, grow, grows, grew, grown, growth, increase, increases, increased, climbed, doubled,
      tripled, fall, falls, fell, fallen, drop, drops, dropped, decline, declines, declined, decrease, decreases,
      decreased, shrank, halved,
    ]
