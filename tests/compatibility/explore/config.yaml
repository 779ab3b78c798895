# Every key of format 1. Like the files beside it, it is only ever added to.
format: 1
spec: api.json
url: ${API_URL}
state: state
identity: "alice=Authorization: Bearer ${ALICE_TOKEN}"
identities:
  bob: ["Authorization: Bearer ${BOB_TOKEN}", "X-Team: blue"]
  carol: {basic: {user: carol, password: "${PASSWORD:-not-a-real-one}"}}
  dave:
    login: {call: POST /login, body: {user: dave}, token: /token}
  erin:
    login: {call: POST /login, form: {user: erin}, token: /token, header: X-Key, prefix: "Key "}
  robot:
    oauth2:
      token_url: ${API_URL}/token
      client_id: robot
      client_secret: ${PASSWORD:-not-a-real-one}
      scope: notes
header: "X-Suite: compatibility"
headers: {X-Price: "$${amount}"}
allow_writes: true
allow: [call-out]
known_error: ["GET /no/such/path"]
values: {depot: Rotterdam}
ignore: [seen*]
observe:
  - {after: POST /cards, call: "GET /cards/{id}"}
notes: [notes.md]
relations:
  - relations
  - name: depot is kept
    says: A card keeps its depot.
    steps:
      - {call: POST /cards, as: made}
      - {call: "GET /cards/{id}", as: read}
      - {expect: $read/depot, matcher: Eq, value: $made/depot}
model: ["analyst=openai:tiny@${MODEL_URL}"]
model_calls: 10
model_tokens: 100000
model_context: 8000
model_timeout: 60
seed: 7
rounds: 3
max_time: 1800
min_decided: 0
workers: 2
rate_limit: 5000/s
timeout: 60
settle: 0.05
shard: 1/1
junit: junit.xml
json: report.json
html: report.html
har: traffic.har
ca: certificate.pem
cert: certificate.pem
key: key.pem
include_path: [/notes*, /cards*]
exclude_path: "*/drafts"
include_method: [GET, POST, DELETE]
exclude_method: PUT
include_tag: [notes, cards]
exclude_tag: internal
include_operation_id: "*"
exclude_operation_id: purge*
