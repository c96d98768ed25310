"""Writes the Parquet files of this folder with other programs. Needs pyarrow, and duckdb on the PATH."""

import datetime
import subprocess

import pyarrow as pa
import pyarrow.parquet as pq

TYPES = r"""
select 255::utinyint u8, 4294967295::uinteger u32, 18446744073709551615::ubigint u64, 0.1::float f,
  1.50::decimal(4, 2) small, -1234567890123456789012.345::decimal(30, 3) big, date '2024-02-29' d,
  timestamp '1969-12-31 23:59:59.5' ts, timestamptz '2024-01-01 00:00:00+02' tz,
  timestamp_ns '2024-01-01 00:00:00.123456789' ns, time '01:02:03' t, '\xAA'::blob b,
  uuid '123e4567-e89b-12d3-a456-426614174000' id, interval 3 day i, map {1: [1, 2], 2: null} m,
  {'q': [{'r': null}]} s, '{"a":1.0}'::json j
"""
subprocess.run(["duckdb", "-c", f"copy ({TYPES}) to 'duckdb-types.parquet'"], check=True)

rows = pa.Table.from_pylist([{"i": i, "l": None if i % 3 == 0 else [{"s": f"é{i}"}] * (i % 4)} for i in range(20)])
for codec in ["none", "gzip", "zstd", "lz4"]:
    pq.write_table(rows, f"arrow-{codec}.parquet", compression=codec, row_group_size=12, store_schema=False)
pq.write_table(
    rows,
    "arrow-v2.parquet",
    data_page_version="2.0",
    use_dictionary=False,
    column_encoding={"i": "DELTA_BINARY_PACKED"},
    store_schema=False,
)
pq.write_table(
    pa.table({"t": [datetime.datetime(1960, 1, 2, 3, 4, 5, 6)], "h": pa.array([-1.5]).cast(pa.float16())}),
    "arrow-int96.parquet",
    use_deprecated_int96_timestamps=True,
    store_schema=False,
)
