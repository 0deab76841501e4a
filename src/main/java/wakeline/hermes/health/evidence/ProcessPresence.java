package wakeline.hermes.health.evidence;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether the process that wrote a home's records still exists. */
public sealed interface ProcessPresence {

  /** This covers the rounding of a process's start, and of a clock in whole seconds. */
  Duration CLOCK_TOLERANCE = Duration.ofSeconds(3);

  /** No process takes longer from its start to its first record. */
  Duration MAX_IMPORT_TIME = Duration.ofMinutes(2);

  /**
   * The process exists.
   *
   * @param pid as the records have it; empty if a gated server withholds it
   * @param suspended whether SIGSTOP has suspended it
   */
  record Alive(OptionalLong pid, boolean suspended) implements ProcessPresence {}

  /**
   * The process was not found.
   *
   * @param certain false if the search was made from a container, which does not see other ones
   */
  record Gone(boolean certain) implements ProcessPresence {
    public Gone() {
      this(true);
    }
  }

  /** It may exist unseen, since its records come from another system or are still being written. */
  record Elsewhere() implements ProcessPresence {}

  /**
   * A process that has one of the recorded pids, and may have inherited it.
   *
   * @param pid inside its own PID namespace
   * @param ticks its start in Linux's clock ticks since boot, as Hermes records it
   * @param nested whether that namespace is a container's, where small pids are in common use
   */
  record Candidate(
      long pid, OptionalLong ticks, Instant startedAt, boolean suspended, boolean nested) {
    /** The name in brackets may hold anything. The state is field 3, and the start is field 22. */
    private static final Pattern STAT =
        Pattern.compile("(?s)(\\d{1,9}) \\(.*\\) (\\S)(?: \\S+){18} (\\d{1,15}) [^)]*");

    private static final int MILLIS_PER_TICK = 10;

    /** Parses {@code /proc/PID/stat}. A zombie is left out, since it is dead but keeps its pid. */
    static Optional<Candidate> fromStat(String stat, long pid, Instant machineBooted) {
      Matcher line = STAT.matcher(stat);
      if (!line.matches() || "ZX".contains(line.group(2))) {
        return Optional.empty();
      }
      long ticks = Long.parseLong(line.group(3));
      Instant startedAt = machineBooted.plusMillis(ticks * MILLIS_PER_TICK);
      boolean suspended = line.group(2).equals("T");
      boolean nested = Long.parseLong(line.group(1)) != pid;
      return Optional.of(new Candidate(pid, OptionalLong.of(ticks), startedAt, suspended, nested));
    }
  }

  static ProcessPresence among(List<Candidate> candidates, HomeRecords records, boolean onLinux) {
    if (!onLinux && records.writers().stream().anyMatch(writer -> writer.ticks().isPresent())) {
      return new Elsewhere();
    }
    return records.pids().stream()
        .flatMap(pid -> candidates.stream().filter(it -> it.pid() == pid))
        .filter(candidate -> isGateway(candidate, records))
        .findFirst()
        .<ProcessPresence>map(it -> new Alive(OptionalLong.of(it.pid()), it.suspended()))
        .orElseGet(Gone::new);
  }

  /**
   * Searches on Linux, where a container cannot see the processes of others. A gateway that is
   * older than our PID namespace, and has written a heartbeat since that began, runs outside it.
   *
   * @param init the namespace's first process, if it can be read
   * @param namespace the target of {@code /proc/self/ns/pid}, or empty if there are no namespaces
   */
  static ProcessPresence onLinux(
      List<Candidate> candidates, HomeRecords records, Optional<Candidate> init, String namespace) {
    ProcessPresence found = among(candidates, records, true);
    // Linux gives this fixed number to the namespace that sees every process.
    boolean seesAll = namespace.isEmpty() || namespace.equals("pid:[4026531836]");
    if (!(found instanceof Gone) || (seesAll && init.isPresent())) {
      return found;
    }
    OptionalLong start = records.writers().stream().flatMapToLong(it -> it.ticks().stream()).max();
    Instant lastHeartbeat = records.heartbeat().map(Heartbeat::at).orElse(Instant.MIN);
    boolean outside =
        init.isPresent()
            && start.orElse(Long.MAX_VALUE) < init.get().ticks().orElse(0)
            && lastHeartbeat.isAfter(init.get().startedAt().plus(CLOCK_TOLERANCE));
    return outside ? new Elsewhere() : new Gone(false);
  }

  /**
   * Ticks identify a process. Without them, the start time decides. A process that inherited the
   * pid started after the record was written, but one that has the same pid in another namespace
   * may have started at any time.
   */
  private static boolean isGateway(Candidate candidate, HomeRecords records) {
    Optional<GatewayRun> newcomer =
        records.startingRun().filter(run -> run.pid() == candidate.pid());
    if (newcomer.isPresent() && startedJustBefore(candidate, newcomer.get().startedAt())) {
      return true;
    }
    List<HomeRecords.Writer> writers =
        records.writers().stream().filter(writer -> writer.pid() == candidate.pid()).toList();
    if (candidate.ticks().isPresent() && writers.stream().anyMatch(it -> it.ticks().isPresent())) {
      return writers.stream().anyMatch(writer -> writer.ticks().equals(candidate.ticks()));
    }
    // Any ticks on record are then another process's, and this pid is left over from an earlier
    // one.
    boolean superseded = records.writers().stream().anyMatch(writer -> writer.ticks().isPresent());
    return writers.stream()
        .flatMap(writer -> writer.at().stream())
        .anyMatch(
            at ->
                (candidate.nested() || superseded)
                    ? startedJustBefore(candidate, at)
                    : candidate.startedAt().isBefore(at.plus(CLOCK_TOLERANCE)));
  }

  private static boolean startedJustBefore(Candidate candidate, Instant time) {
    return candidate.startedAt().isBefore(time.plus(CLOCK_TOLERANCE))
        && candidate.startedAt().isAfter(time.minus(MAX_IMPORT_TIME));
  }
}
