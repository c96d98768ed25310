package dev.remold.bench;

/** One task on one order, in the language of each engine. */
record Job(String bucket, String jq, String jslt, String jolt) {
    static Job named(String name) {
        return switch (name) {
            case "cast" -> new Job("""
                        names: {rules: [{old: _id, new: id}]}
                        values:
                          rules:
                          - {pointer: /id, transformer: builtins.int}
                          - {pointer: /total/net, transformer: builtins.float}
                        """, ".id = (._id | tonumber) | del(._id) | .total.net |= tonumber", """
                        {"id": number(._id), "total": {"net": number(.total.net), * : .}, * - _id : .}""", """
                        [{"operation": "shift", "spec": {"_id": "id", "*": "&"}},
                         {"operation": "modify-overwrite-beta", "spec": {"id": "=toInteger", "total": {"net": "=toDouble"}}}]""");
            case "pick" -> jq("{id: ._id, city: .customer.city, net: .total.net}", """
                        {"id": ._id, "city": .customer.city, "net": .total.net}""", """
                        [{"operation": "shift", "spec": {"_id": "id", "customer": {"city": "city"}, "total": {"net": "net"}}}]""");
            case "drop" -> jq("del(.note, .customer.email)", """
                        {"customer": {* - email : .}, * - note : .}""", """
                        [{"operation": "remove", "spec": {"note": "", "customer": {"email": ""}}}]""");
            default -> throw new IllegalArgumentException("no job is named " + name);
        };
    }

    private static Job jq(String program, String jslt, String jolt) {
        return new Job("expressions: {rules: [{type: jq, expression: '" + program + "'}]}", program, jslt, jolt);
    }
}
