package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import org.jspecify.annotations.Nullable;

/** One level of an update. */
interface Editor {
    /** The answer when no path leads into the value. It differs from giving the value back, which creates its member. */
    JsonNode UNTOUCHED = MissingNode.getInstance();

    /**
     * The changed value, {@link #UNTOUCHED}, or null to delete it.
     *
     * @param operand the right side of an assignment
     */
    @Nullable
    JsonNode edit(JsonNode value, Env env, JsonNode operand);

    static boolean isUntouched(@Nullable JsonNode edited) {
        return edited instanceof MissingNode;
    }

    /** What an edit leaves of a value; null when it is deleted. */
    static @Nullable JsonNode outcome(@Nullable JsonNode edited, JsonNode original) {
        return isUntouched(edited) ? original : edited;
    }
}
