package wakeline.health.checkup;

import static wakeline.host.SshTarget.quote;

import java.util.function.UnaryOperator;

/**
 * What one product offers a supervisor. The commands are for the gateway's machine.
 *
 * @param install the command that puts it under one
 * @param exitCodes whether it exits with 75 to be restarted and with 78 on a bad configuration
 * @param reportToSystemd the commands that make it feed systemd's watchdog, or empty if it cannot
 * @param guard the command that guards it from outside
 * @param pauseJob the command that pauses the job with this id
 */
public record SupervisorSupport(
    String install,
    boolean exitCodes,
    String reportToSystemd,
    String guard,
    UnaryOperator<String> pauseJob) {

  /** Describes a product that reports nothing to its supervisor, and whose jobs we do not read. */
  public static SupervisorSupport plain(String install, String connection) {
    return new SupervisorSupport(
        install, false, "", "wakeline guard --restart --connection " + quote(connection), _ -> "");
  }

  /** Describes a gateway that runs the jobs of another home. */
  public SupervisorSupport withJobsOf(SupervisorSupport other) {
    return new SupervisorSupport(install, exitCodes, reportToSystemd, guard, other.pauseJob);
  }
}
