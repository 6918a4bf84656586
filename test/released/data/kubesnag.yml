rules:
  cron-tz: warning
  manifest-status: notice
  unsupported-field: warning
  delete-propagation: off
ignore:
  - vendor
  - "**/samples/**"
  - "*.{draft,old}.yaml"
fail-on: warning
kubernetes-version: "1.24"
provider-version: 2.14.0
resolve-threads: true
