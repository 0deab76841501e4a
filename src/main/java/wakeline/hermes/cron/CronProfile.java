package wakeline.hermes.cron;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import wakeline.health.cron.JobsNotOfferedException;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.io.UserFacingException;

/** Names the profile for the cron routes, which otherwise cover jobs that other gateways run. */
final class CronProfile {
  private static final String DEFAULT = "default";
  private static final int NOT_FOUND = 404;

  private final HermesRest rest;
  private volatile String name;

  /** An empty name means the gateway's own profile. */
  CronProfile(HermesRest rest, String name) {
    this.rest = rest;
    this.name = name.strip();
  }

  String queryParameter() throws IOException {
    if (name.isEmpty()) {
      RestResponse response = rest.request("GET", "/api/profiles/active", null);
      String current =
          response.status() == NOT_FOUND ? "" : Json.text(response.orThrow(), "current");
      name = current.isEmpty() || current.equals("custom") ? DEFAULT : current;
    }
    return "profile=" + HermesRest.encode(name);
  }

  JsonNode listJobs() throws IOException {
    RestResponse response = rest.request("GET", "/api/cron/jobs?" + queryParameter(), null);
    if (response.status() == NOT_FOUND && name.equals(DEFAULT)) {
      throw new JobsNotOfferedException();
    }
    JsonNode listed = response.orThrow();
    if (!listed.isArray()) {
      throw new UserFacingException("Hermes answered with something other than a list of jobs.");
    }
    return listed;
  }

  /** Returns a job's latest runs, newest first. */
  JsonNode listRuns(String jobId, int limit) throws IOException {
    return rest.get(
            "/api/cron/jobs/"
                + HermesRest.encode(jobId)
                + "/runs?limit="
                + limit
                + "&"
                + queryParameter())
        .path("runs");
  }
}
