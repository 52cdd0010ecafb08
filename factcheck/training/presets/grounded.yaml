# The default model: a small network that weighs a statement's executed readings. It trains on a CPU.
family: grounded
stage1: {optimizer: muon, learning_rate: 3e-3, batch_size: 64, epochs: 4, warmup: 0.05, weight_decay: 0.05, eval_every: 1000}
stage2: {learning_rate: 1e-3, batch_size: 64, epochs: 2, max_steps: 500, eval_every: 125}
fine_tuning:
  stage1: {optimizer: adamw, learning_rate: 2e-4, batch_size: 32, epochs: 3, warmup: 0.1, eval_every: null}
  stage2: {learning_rate: 3e-4, batch_size: 32}
