format: 1
name: strangers are refused
says: Only a user can read a card.
confidence: high
steps:
  - {call: POST /cards, as: made, user: alice, body: {depot: Rotterdam}}
  - {call: GET /cards, parameters: {}}
  - {call: "GET /cards/{id}", as: read, "on": made, user: nobody}
  - {expect: $read.status, matcher: Eq, value: 401}
