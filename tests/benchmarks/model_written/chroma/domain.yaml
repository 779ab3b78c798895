# Model-written.
format: 1
# Nothing that this file can say decides more. A collection is read and deleted by name, but updated by UUID.
stated:
  resources:
    v2.tenants.databases.collections:
      id: /name
