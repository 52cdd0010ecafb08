# One general expert and no mixture: the paper's ablation with n_e = 1.
version: 1

types:
  other:
