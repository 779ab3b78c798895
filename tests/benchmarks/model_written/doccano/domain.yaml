# Model-written.
format: 1
stated:
  resources:
    # Accounts have no DELETE, so each run leaves some behind.
    v1.users:
      create: POST /v1/users/create
      marker: username
      # No `list` is stated: it shows no passwords, and create-get would report that as a fault.
      body:
        email: null
        password1: "Zq7-{marker}-long-enough-Kx93-vv"
        password2: "Zq7-{marker}-long-enough-Kx93-vv"
    # A user can be a member of a project only once, so each member needs a new account.
    v1.projects.members:
      setup:
        - {call: POST /v1/users/create, as: account}
      body: {user: $account/id}
      fields:
        # Built-in roles: 2 is annotator, 3 is annotation_approver.
        role: {values: [2, 3], required: true}
    # A comment is about an example, named in a query parameter that the document lacks.
    v1.projects.comments:
      setup:
        - {call: "POST /v1/projects/{project_id}/examples", on: parent, as: example}
      parameters: {"?example": $example/id}
    # POST .../states is no create: it toggles is_confirmed of the example, so it is stated as an action.
    v1.projects.examples.states: null
    v1.projects.examples:
      fields: {is_confirmed: {values: [false, true]}}
      states:
        field: is_confirmed
        actions:
          confirm: {call: "POST /v1/projects/{project_id}/examples/{example_id}/states", to: true}
  lists:
    GET /v1/projects:
      ordering:
        sorts:
          name: {by: /name, order: ascending}
          created_at: {by: /created_at, order: ascending}
    "GET /v1/projects/{project_id}/comments":
      ordering:
        sorts:
          created_at: {by: /created_at, order: ascending}
          example: {by: /example, order: ascending}
