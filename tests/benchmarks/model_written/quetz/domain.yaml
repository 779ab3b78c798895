# Model-written.
format: 1
stated:
  resources:
    jobs:
      fields:
        # The name of a built-in job; without it the service answers 500.
        manifest: {required: true, values: [db_cleanup_dry_run, pkgstore_cleanup_dry_run]}
    channels.members:
      key: [/user/username]
      owner: null   # `user` is the member, not the creator
      private: true
      fields:
        username: {refers_to_user: null, values: [carol, dave]}
        role: {required: true, values: [owner, maintainer, member]}
    channels.packages.members:
      key: [/user/username]
      owner: null
      fields:
        username: {refers_to_user: null, values: [carol, dave]}
        role: {required: true, values: [owner, maintainer, member]}
  lists:
    "GET /api/paginated/channels/{channel_name}/packages":
      channel_name: {value: channel0}
    "GET /api/paginated/channels/{channel_name}/packages/{package_name}/versions":
      channel_name: {value: channel0}
      package_name: {value: xtensor}
