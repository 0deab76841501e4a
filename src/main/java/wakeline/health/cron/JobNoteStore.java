package wakeline.health.cron;

import java.io.IOException;
import java.util.Map;

/** Keeps one gateway's notes, by job id, from one launch to the next. Both calls block. */
public interface JobNoteStore {

  /** For a single look at a gateway that is not saved. */
  JobNoteStore NONE =
      new JobNoteStore() {
        @Override
        public Map<String, JobNote> load() {
          return Map.of();
        }

        @Override
        public void save(Map<String, JobNote> notes) {}
      };

  Map<String, JobNote> load() throws IOException;

  /** Replaces them all. */
  void save(Map<String, JobNote> notes) throws IOException;
}
