CREATE FUNCTION realm.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON realm.world_releases
  FOR EACH STATEMENT EXECUTE FUNCTION realm.refuse_change();

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON realm.world_events
  FOR EACH STATEMENT EXECUTE FUNCTION realm.refuse_change();

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON realm.soul_versions
  FOR EACH STATEMENT EXECUTE FUNCTION realm.refuse_change();
