# The sentence ranker, with KGAT's loss and schedule. An example is a claim, with up to 32 pairs of sentences.
family: ranker
stage1: {learning_rate: 5e-5, batch_size: 8, epochs: 2}
