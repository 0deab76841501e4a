package wakeline.health.guard;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import wakeline.health.HealthSource;
import wakeline.health.restart.GatewayRestarter;
import wakeline.net.route.Route;

/**
 * The gateway that a guard checks and may restart.
 *
 * @param health returns its health source, given the age at which a lease counts as stale
 * @param urls the routes whose ports are checked if there is no home
 */
public record GuardTarget(
    Function<Duration, HealthSource> health, GatewayRestarter restarter, List<Route> urls) {}
