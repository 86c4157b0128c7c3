package dev.rouse.dashboard.page;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What is left of an error without its messages. It keeps only what it recognises as a class's name or a frame. */
final class ErrorOutline {
    private static final String CAUSE = "Caused by: ";
    private static final Pattern CLASS = Pattern.compile("[\\w.$]*(?:Exception|Error)(?=:|$)");
    private static final Pattern FRAME =
            Pattern.compile("\tat [\\w.$/@<>-]+\\((?:\\w+\\.\\w+:\\d+|Native Method|Unknown Source)\\)");

    private ErrorOutline() {}

    static String ofMessage(String message) {
        Matcher name = CLASS.matcher(message);
        return name.lookingAt() ? name.group() + ": (hidden)" : "(hidden)";
    }

    static String ofTrace(String trace) {
        return trace.lines()
                .filter(line -> line.startsWith(CAUSE) || FRAME.matcher(line).matches())
                .map(line -> line.startsWith(CAUSE) ? CAUSE + ofMessage(line.substring(CAUSE.length())) : line)
                .collect(Collectors.joining("\n"));
    }
}
