model:
  provider: custom
  default: stub-model
  base_url: MODEL_URL
  context_length: 1000000
# The default asks the model whether a command is safe, and may never ask the user.
approvals:
  mode: manual
# One model call starts each turn, so that ModelStub's count is the number of runs.
agent:
  api_max_retries: 1
  environment_probe: false
memory:
  nudge_interval: 0
skills:
  creation_nudge_interval: 0
curator:
  enabled: false
# These try the network, and hold up the first turn while they fail.
security:
  allow_lazy_installs: false
  tirith_enabled: false
model_catalog:
  enabled: false
updates:
  check: false
