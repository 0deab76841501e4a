package wakeline.job;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * A gateway's scheduled jobs. A change is sent once. It fails with {@link ReplyLostException} if it
 * may have been made, and with any other exception if it was not.
 */
public interface JobGateway {
  List<StoredJob> list() throws IOException;

  List<DeliveryTarget> deliveryTargets() throws IOException;

  /** Returns the latest runs, newest first. */
  List<PastRun> runs(String id) throws IOException;

  /**
   * Returns the latest run with a result, of a job that is only a script. If the job has gone since
   * an earlier call, this is its last run, however that ended.
   */
  Optional<PastRun> latestScriptResult(String id) throws IOException;

  void create(JobDraft draft) throws IOException;

  /** Sends only what differs between the two. */
  void update(String id, JobDraft before, JobDraft after) throws IOException;

  void setPaused(String id, boolean paused) throws IOException;

  /** Returns the job as it is afterwards. A gateway may answer only when the run has ended. */
  StoredJob run(String id) throws IOException;

  void delete(String id) throws IOException;
}
