-- Each other file here is the output of: sqlite3 < make.sql
create table t(id integer primary key autoincrement, s text, j json, n int, g as (id*2), h text generated always as (s||'x') stored, r real default (cast(1 as real)));
insert into t(s,j,n,r) values ('a'||char(10)||'b', '{'||char(10)||'"k":"x\ny"}', x'00ff', 0.5),('it''s'||char(13,10)||'é\n\012\r C:\new', null, 1, 9e999),(char(9)||'😀\u000a',null,2,-9e999),(char(10),null,3,1e100);
create index i on t(s); analyze;
.dump
