package wakeline.host;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Holds the variables that an SSH account has in a terminal. A command over SSH skips the login and
 * interactive start-up files, where people set their PATH and their gateway's home.
 *
 * @param assignments each as {@code NAME=value}
 */
record LoginEnvironment(List<String> assignments) {
  /** These go on the command line of later commands, so none of them may hold a secret. */
  private static final List<String> NAMES =
      List.of(
          "PATH",
          "HERMES_HOME",
          "HERMES_MANAGED_DIR",
          "KOLO_HOME",
          "WAKELINE_HERMES",
          "XDG_CONFIG_HOME",
          "XDG_STATE_HOME");

  private static final String MARK = "wakeline-variable:";

  /** {@link #SCRIPT} takes this long when both of its attempts hang. */
  static final Duration TIMEOUT = Duration.ofSeconds(20);

  /**
   * Starts the account's shell as a terminal would, and then exports and prints its variables. The
   * second attempt is for start-up files that hang or replace the shell, as {@code exec tmux} does.
   * The result goes through a file, because an agent that they start would hold a pipe open. csh
   * takes {@code -l} only as its sole option, and recognises a terminal by the variable {@code
   * prompt}. A login bash reads .bashrc only if a profile says so.
   */
  static final String SCRIPT =
      """
      if WAKELINE_FILE=$(mktemp 2>/dev/null); then
        WAKELINE_ASK='env > "$WAKELINE_FILE"'
        export WAKELINE_FILE WAKELINE_ASK
        ask='/bin/sh -c "$WAKELINE_ASK"'
        try() {
          [ ! -s "$WAKELINE_FILE" ] || return
          input=$1; shift
          printf %%s "$input" | "${SHELL:-sh}" "$@" &
          shell=$!
          { sleep 10; kill -KILL $shell; } &
          wait $shell; kill $!
        } </dev/null >/dev/null 2>&1
        case $SHELL in
          *csh)
            try 'set prompt=x
      if (-r ~/.tcshrc) source ~/.tcshrc
      if (! -r ~/.tcshrc && -r ~/.cshrc) source ~/.cshrc
      if (-r ~/.login) source ~/.login
      '"$ask
      " -l
            try "$ask
      " -l ;;
          *bash)
            grep -qs bashrc ~/.bash_profile ~/.bash_login ~/.profile && rc= || rc='. ~/.bashrc; '
            try '' -l -i -c "$rc$ask"; try '' -l -c "$ask" ;;
          *) try '' -l -i -c "$ask"; try '' -l -c "$ask" ;;
        esac
        while IFS= read -r line; do
          case $line in PATH=*) line=$line:$PATH ;; esac
          case ${line%%%%=*} in %s) export "$line"; printf '\\n%s%%s\\n' "$line" ;; esac
        done < "$WAKELINE_FILE"
        rm -f "$WAKELINE_FILE"
        unset WAKELINE_FILE WAKELINE_ASK
      fi
      """
          .formatted(String.join("|", NAMES), MARK);

  /** Reads what {@link #SCRIPT} printed. */
  static LoginEnvironment parse(String output) {
    return new LoginEnvironment(
        output
            .lines()
            .filter(line -> line.startsWith(MARK))
            .map(line -> line.substring(MARK.length()))
            .toList());
  }

  Optional<String> value(String name) {
    return assignments.stream()
        .filter(assignment -> assignment.startsWith(name + "="))
        .map(assignment -> assignment.substring(name.length() + 1))
        .findFirst();
  }

  /** Returns the {@code sh} lines that set these variables. */
  String exports() {
    return assignments.stream()
        .map(assignment -> "export " + SshTarget.quote(assignment) + "\n")
        .collect(joining());
  }
}
