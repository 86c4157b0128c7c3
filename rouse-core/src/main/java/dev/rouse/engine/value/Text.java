package dev.rouse.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

/** PostgreSQL's rules for text: it refuses NUL, and half of a surrogate pair has no UTF-8 form. */
public final class Text {
    private static final int REPLACEMENT = 0xFFFD;
    private static final int QUOTED_LENGTH = 200;

    private Text() {}

    /** UTF-8 has no form for half of a pair. These calls take many characters at a time, which a loop would not. */
    static boolean isStorable(String text) {
        return text.indexOf(0) < 0 && new String(text.getBytes(UTF_8), UTF_8).equals(text);
    }

    private static boolean isStorable(int codePoint) {
        return codePoint != 0 && (codePoint < Character.MIN_SURROGATE || codePoint > Character.MAX_SURROGATE);
    }

    /** The text with whatever cannot be stored replaced, cut to a number of whole characters. */
    static String cleaned(String text, int maxLength) {
        if (text.length() <= maxLength && isStorable(text)) {
            return text;
        }
        StringBuilder cleaned = new StringBuilder();
        text.codePoints().limit(maxLength).forEach(c -> cleaned.appendCodePoint(isStorable(c) ? c : REPLACEMENT));
        return cleaned.length() < text.length() ? cleaned + "…" : cleaned.toString();
    }

    /** The start of the text in quotes, with invisible characters spelled out, for an error message. */
    public static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().limit(QUOTED_LENGTH).forEach(c -> {
            boolean visible = isStorable(c) && !Character.isISOControl(c);
            quoted.append(visible ? Character.toString(c) : "\\u%04x".formatted(c));
        });
        return quoted + (text.codePointCount(0, text.length()) > QUOTED_LENGTH ? "…\"" : "\"");
    }
}
