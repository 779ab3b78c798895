# Model-written.
format: 1
stated:
  resources:
    jobs:
      fields:
        # The name of a built-in job; without it the service answers 500.
        manifest: {required: true, values: [db_cleanup_dry_run, pkgstore_cleanup_dry_run]}
    channels:
      # Only a server owner or maintainer may set it, and bob is neither.
      body: {size_limit: null}
    # Members have no id. carol and dave are seeded, and are not the test's identities.
    # A member without a role makes the lists of members answer 500.
    channels.members:
      key: [/user/username]
      fields:
        username: {refers_to_user: null, values: [carol, dave]}
        role: {required: true, values: [owner, maintainer, member]}
    channels.packages.members:
      key: [/user/username]
      fields:
        username: {refers_to_user: null, values: [carol, dave]}
        role: {required: true, values: [owner, maintainer, member]}
  lists:
    GET /api/channels/search/:
      q: {value: ""}   # an empty query lists every visible channel
    "GET /api/paginated/channels/{channel_name}/packages":
      channel_name: {refers: channels}
      order_by:
        sorts:
          name: null   # it makes the tool send `-name`, which is not this service's syntax
          "name:asc": {by: /name, order: ascending}
          "name:desc": {by: /name, order: descending}
    "GET /api/paginated/channels/{channel_name}/packages/{package_name}/versions":
      package_name: {refers: channels.packages}
