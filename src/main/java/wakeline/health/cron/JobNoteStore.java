package wakeline.health.cron;

import java.io.IOException;
import java.util.Map;

/** Keeps one gateway's notes, by job id, from one launch to the next. Both calls block. */
public interface JobNoteStore {

  /** This serves a single check of a gateway that is not saved. */
  JobNoteStore NONE =
      new JobNoteStore() {
        @Override
        public Map<String, JobScheduleHistory> load() {
          return Map.of();
        }

        @Override
        public void save(Map<String, JobScheduleHistory> notes) {}
      };

  Map<String, JobScheduleHistory> load() throws IOException;

  /** Replaces all the notes. */
  void save(Map<String, JobScheduleHistory> notes) throws IOException;
}
