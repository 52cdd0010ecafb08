# The shipped model. README.md beside this file says where the data comes from.
preset: grounded
data:
  - public/tabfact/train.jsonl
  - claims/written.jsonl:1.5
  - claims/practice.jsonl:2
  - generated/generated.jsonl:0.7
  - generated/lacking.jsonl
val:
  - public/tabfact/tune.jsonl
  - claims/held_out.jsonl
stage1: {average: 0.998}
