- id: kubesnag
  name: kubesnag
  description: Reviews what the staged change will do in Kubernetes
  entry: kubesnag check --staged
  language: node
  # A deleted file matters too, and pre-commit names none.
  always_run: true
  pass_filenames: false
  # Warnings do not fail the hook, and would otherwise not be shown.
  verbose: true
  stages: [pre-commit]

- id: kubesnag-audit
  name: kubesnag audit
  description: Audits the modules that own or load the given files, also with --all-files
  entry: kubesnag check
  language: node
  files: \.(tf|tofu|tfvars|hcl|ya?ml|tftpl|tpl|(tf|tofu|tfvars)\.json)$
  require_serial: true
  verbose: true
