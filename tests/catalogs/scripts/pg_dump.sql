\restrict abc123
SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA fleet;
CREATE TYPE fleet.fuel AS ENUM ('petrol', 'electric');
CREATE TYPE fleet.pair AS (a integer, b integer);
CREATE FUNCTION fleet.f() RETURNS TABLE(a integer) LANGUAGE plpgsql AS $_$
BEGIN
CREATE TEMP TABLE x (a int); -- don't
END $_$;
CREATE TABLE fleet."Car" (
    id integer NOT NULL,
    "Plate No" character varying(10) DEFAULT 'C:\'::character varying,
    fuel fleet.fuel,
    tags text[] DEFAULT ARRAY['a'::text, 'b'::text],
    comment text,
    key text,
    seen timestamp(3) with time zone,
    CONSTRAINT ck CHECK ((id > 0))
);
ALTER TABLE fleet."Car" OWNER TO postgres;
COMMENT ON TABLE fleet."Car" IS 'Every car that the company has owned.';
COMMENT ON COLUMN fleet."Car"."Plate No" IS E'车牌号\n含省份简称';
COMMENT ON COLUMN fleet."Car".key IS 'Kept under C:\';
CREATE TABLE fleet.trip (car_id integer, day date, km double precision) PARTITION BY RANGE (day);
CREATE TABLE fleet.trip_early (car_id integer, day date, km double precision);
CREATE TABLE fleet.trip_late PARTITION OF fleet.trip DEFAULT;
CREATE UNLOGGED TABLE fleet.van (load numeric(6,1)) INHERITS (fleet."Car");
CREATE TABLE fleet.plan (LIKE fleet.trip INCLUDING ALL, note text);
CREATE MATERIALIZED VIEW fleet.usage AS
 WITH t AS (SELECT * FROM fleet.trip)
 SELECT c."Plate No", sum(t.km)::integer AS km FROM (fleet."Car" c JOIN t ON ((t.car_id = c.id))) GROUP BY 1
  WITH NO DATA;
ALTER TABLE ONLY fleet.trip ATTACH PARTITION fleet.trip_early FOR VALUES FROM ('2020-01-01') TO ('2021-01-01');
ALTER TABLE ONLY fleet."Car" ALTER COLUMN id SET DEFAULT nextval('fleet.car_id_seq'::regclass);
ALTER TABLE fleet."Car" ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (START WITH 1);
COPY fleet."Car" (id, "Plate No") FROM stdin;
1	it's (open
CREATE TABLE ghost (a int);
\.
ALTER TABLE ONLY fleet."Car"
    ADD CONSTRAINT car_pkey PRIMARY KEY (id);
ALTER TABLE fleet.trip
    ADD CONSTRAINT fk FOREIGN KEY (car_id) REFERENCES fleet."Car"(id);
GRANT CREATE ON SCHEMA fleet TO someone;
