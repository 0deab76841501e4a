"""Writes values.properties in each home given: what Hermes's own code reads from its config.yaml."""

import os
import sys
from pathlib import Path

import hermes_startup_watchdog as startup
from agent.turn_liveness import resolve_turn_liveness_settings
from gateway import run
from gateway.config import load_gateway_config
from hermes_cli import gateway as command, web_server
from hermes_cli.config import load_config
from tui_gateway import server

# Once armed with a timeout of NaN, it would end this process at once.
startup.arm_startup_watchdog = lambda: None
web_server.app.state.auth_required = False
environment = dict(os.environ)

for home in sys.argv[1:]:
    os.environ.clear()
    os.environ.update(environment, HERMES_HOME=home)
    gateway = load_gateway_config()
    command._apply_startup_watchdog_config()
    run._bridge_section_to_env(load_config().get("agent"), run._AGENT_ENV_BRIDGE)
    # Only configured, never bound. On a loopback address the pings would be off.
    web, _ = web_server._build_uvicorn_server("gateway.invalid", 0)

    def timeout(variable, default):
        seconds = run._float_env(variable, default)
        return seconds if seconds > 0 else 0

    values = {
        "gateway.startup_watchdog": not startup.startup_watchdog_disabled(),
        "gateway.startup_watchdog_timeout_seconds": startup.resolve_startup_watchdog_timeout(),
        "agent.turn_liveness.timeout_s": resolve_turn_liveness_settings(load_config())[0] or 0,
        "agent.gateway_timeout": timeout("HERMES_AGENT_TIMEOUT", 1800),
        "agent.session_stall_timeout": timeout("HERMES_SESSION_STALL_TIMEOUT", 300),
        "dashboard.ws_orphan_reap_grace_s": server._resolve_ws_orphan_reap_grace(),
        "dashboard.ws_orphan_activity_stale_s": server._ws_orphan_setting(
            "HERMES_TUI_WS_ORPHAN_ACTIVITY_STALE_S", "ws_orphan_activity_stale_s", 600.0
        ),
        "dashboard.ws_ping_interval": web.ws_ping_interval,
        "dashboard.ws_ping_timeout": web.ws_ping_timeout,
    }
    values |= {f"gateway.{k}": v for k, v in vars(gateway).items() if "watchdog" in k}
    Path(home, "values.properties").write_text("".join(f"{k}={v}\n" for k, v in values.items()))
