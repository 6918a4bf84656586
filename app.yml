# The GitHub App's manifest. docs/app.md says what each permission is for.
name: kubesnag
description: Reviews pull requests for the traps of Terraform's Kubernetes provider
public: false

default_permissions:
  checks: write
  contents: read
  merge_queues: read
  metadata: read
  pull_requests: write

default_events:
  - check_run
  - check_suite
  - merge_group
  - pull_request
