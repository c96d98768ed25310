package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code chain}: each step works on the result of the one before.
 *
 * @param separable whether each step depends on nothing but that result
 */
record Chain(List<Template> steps, boolean separable) implements Template {
    static Chain compile(Site site) {
        List<Template> steps = new ArrayList<>();
        Level level = site.level();
        boolean separable = true;
        for (Site step : site.at("funcs").elements()) {
            level = steps.isEmpty() ? level : new Level(level, false);
            steps.add(step.in(level).compile());
            separable &= !level.readsParent && !level.setsVariable;
        }
        return new Chain(List.copyOf(steps), separable);
    }

    @Override
    public JsonNode evaluate(Scope scope) {
        Scope inner = scope;
        JsonNode result = scope.current;
        for (int i = 0; i < steps.size(); i++) {
            inner = i == 0 ? scope : inner.then(result);
            result = steps.get(i).evaluate(inner);
        }
        return result;
    }
}
