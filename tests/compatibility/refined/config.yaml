spec: api.json
state: state
allow_writes: true
seed: 7
settle: 0.05
values:
  POST /notes slug: a-b
  POST /notes tint: a0b1c2
