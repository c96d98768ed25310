package dev.remold.profile;

import java.util.List;

/**
 * Where the described records came from.
 *
 * @param address the container and name of a directory's file; otherwise empty
 * @param wrapper the keys that lead to the records inside a wrapper object
 * @param leftOut pointers to the other members of that wrapper
 * @param lone whether the input was one value, and not an array or lines
 */
public record Origin(String input, List<String> address, List<String> wrapper, List<String> leftOut, boolean lone) {}
