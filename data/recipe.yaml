# The shipped model. README.md beside this file says where the data comes from.
preset: grounded
data:
  - public/tabfact/train.jsonl
  - claims/written.jsonl:1.2
  - claims/practice.jsonl:2
  - generated/sketched.jsonl:0.5
  - generated/fresh.jsonl:0.8
  - generated/generated.jsonl:0.4
  - generated/lacking.jsonl
val:
  - public/tabfact/tune.jsonl
  - claims/held_out.jsonl
  - generated/held_out_sketched.jsonl
stage1: {epochs: 5, average: 0.999, eval_every: 2000}
