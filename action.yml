name: kubesnag
description: Reviews pull requests for the traps of Terraform's Kubernetes provider, and suggests fixes
branding:
  icon: anchor
  color: blue

inputs:
  github-token:
    description: "Reads the repository and posts the review. Needs contents: read and pull-requests: write."
    default: ${{ github.token }}
  fail-on:
    description: "The least severity that fails the step: error, warning or never. Default: the configuration's, else error."
  config:
    description: "Path of the configuration file on the target branch. Default: .github/kubesnag.yml or .yaml, if it exists."
  kubernetes-version:
    description: The cluster's version, as X.Y.
  provider-version:
    description: The Kubernetes provider's version, as X.Y.Z. Overrides lock files and constraints.
  environment:
    description: Review only the environment of this name.
  var-file:
    description: Var files for every root module, one on each line, from the repository's top. The later one wins.
  var:
    description: Values as NAME=VALUE, one on each line. They win over the var files.
  sarif-file:
    description: Where to write the findings as SARIF 2.1.0.

outputs:
  findings:
    description: The number of findings.
  errors:
    description: The number of findings that are errors.
  warnings:
    description: The number of findings that are warnings.

runs:
  using: node24
  main: src/action/launch.mjs
