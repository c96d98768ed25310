package dev.remold.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.LoadSummary;
import org.junit.jupiter.api.Test;

class ChildTablesTest extends BothDatabases {
    private static final String ORDERS = """
            {'id':'a','items':[{'sku':'x','parts':[{'n':1},{'n':2}]},{'sku':'y'}]}
            {'id':'b','items':[]}
            {'id':'c'}
            {'id':'d','items':[{'sku':'z','parts':[{'n':3}]}]}""";
    private static final String JOIN = """
            SELECT t.id, i.sku, p.n FROM t
            JOIN t__items i ON i._parent_row = t._row JOIN t__items__parts p ON p._parent_row = i._row ORDER BY 3""";

    private LoadSummary loadOrders() {
        return db.load(NO_RULES, ORDERS, INTO_T.childTables());
    }

    @Test
    void arraysOfObjectsBecomeLinkedTables() {
        assertThat(loadOrders().tables()).extracting(LoadSummary.Table::rows).containsExactly(4L, 3L, 3L);
        assertThat(db.rows("SELECT * FROM t")).containsExactly("1|a|2", "2|b|0", "3|c|null", "4|d|1");
        assertThat(db.rows("SELECT * FROM t__items")).containsExactly("1|1|0|x|2", "2|1|1|y|null", "3|4|0|z|1");
        assertThat(db.rows(JOIN)).containsExactly("a|x|1", "a|x|2", "d|z|3");
    }

    @Test
    void anyOtherValueKeepsAFieldInJson() {
        String records = "{'a':[{}],'b':[{},null],'c':[{},1],'d':[],'e':[{}]}\n{'a':{}}";
        assertThat(types(db.load(schema("/e", "JSON"), records, INTO_T.childTables())))
                .hasSize(5)
                .containsOnly(db.either("JSON_TEXT", "jsonb"));
        assertThat(db.tables()).containsExactly("t");
    }

    @Test
    void arraysBelowTheDeepestTableStayJson() {
        db.load(NO_RULES, "{'a':[".repeat(6) + "{}" + "]}".repeat(6), INTO_T.childTables());
        assertThat(db.rows("SELECT a FROM t__a__a__a__a").get(0).replace(" ", ""))
                .isEqualTo("[{\"a\":[{}]}]");
    }

    @Test
    void rulesAndTheSchemaTypeAChildsColumns() {
        String rules = schema("/items/*/n", "INTEGER")
                + "\nbucket: {values: {rules: [{pointer: /items/0/at, transformer: to_datetime}]}}";
        LoadSummary summary = db.load(rules, "{'items':[{'n':'7','at':'2021-03-04'}]}", INTO_T.childTables());
        assertThat(summary.ddl())
                .containsIgnoringCase("\"at\" timestamp")
                .contains(db.either("\"n\" INTEGER", "\"n\" bigint"));
        assertThat(summary.warnings()).isEmpty();
        assertThatThrownBy(() -> db.load(rules, "{'items':[{},{'n':'x'}]}", REPLACE.childTables()))
                .hasMessageContaining("/items/1/n");
    }

    @Test
    void appendingContinuesTheKeys() {
        loadOrders();
        db.load(NO_RULES, "{'id':'e','items':[]}", APPEND);
        db.load(NO_RULES, "{'id':'f','items':[{'sku':'w','parts':[{'n':4}]}]}", APPEND);
        assertThat(db.rows(JOIN)).containsExactly("a|x|1", "a|x|2", "d|z|3", "f|w|4");
        assertThatThrownBy(() -> db.load(NO_RULES, "{'items':{'sku':'v'}}", APPEND))
                .hasMessageContaining("needs an array");
        assertThatThrownBy(() -> db.load(NO_RULES, "{'items':[null]}", APPEND)).hasMessageContaining("needs an object");
        assertThatThrownBy(() -> db.load(NO_RULES, "{'items':[{'new':1}]}", APPEND))
                .hasMessageContaining("/items/0/new");
        assertThatThrownBy(() -> db.load(NO_RULES, "{'items_count':1}", APPEND)).hasMessageContaining("has no column");
        assertThatThrownBy(() -> db.load(NO_RULES, "{'items':[{'_index':1}]}", APPEND))
                .hasMessageContaining("would share");
    }

    @Test
    void replacingDropsTheOldChildrenAndNothingElse() {
        loadOrders();
        db.execute("CREATE TABLE t__mine (a text)");
        assertThatThrownBy(() -> db.load(NO_RULES, "{'mine':[{'a':1}]}", REPLACE.childTables()))
                .hasMessageContaining("is not a child table");
        assertThat(db.rows(JOIN)).hasSize(3);
        db.load(NO_RULES, "{'id':1}", REPLACE);
        assertThat(db.tables()).containsExactly("t", "t__mine");
    }

    @Test
    void aTableThatOthersReferToIsNotReplaced() {
        loadOrders();
        db.execute("CREATE TABLE notes (about bigint REFERENCES t (_row))");
        assertThatThrownBy(() -> db.load(NO_RULES, "{'id':1}", REPLACE)).hasMessageContaining("notes");
        assertThat(db.rows(JOIN)).hasSize(3);
    }

    @Test
    void aFieldDoesNotTakeALinksColumn() {
        assertThatThrownBy(() -> db.load(NO_RULES, "{'_row':7,'a':[{}]}", INTO_T.childTables()))
                .hasMessageContaining("would share the column \"_row\"");
    }

    @Test
    void theDefinitionsRunAsAScript() {
        String ddl = db.load(NO_RULES, ORDERS, INTO_T.childTables()).ddl();
        db.execute("DROP TABLE t__items__parts", "DROP TABLE t__items", "DROP TABLE t");
        db.execute(ddl.split(";\n+", 0));
        db.load(NO_RULES, ORDERS, APPEND);
        assertThat(db.rows(JOIN)).hasSize(3);
    }
}
