CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE OR UPDATE OF "chainId", seq, category, type, "causeId", at, "payloadHash", hash
  ON audit_entries FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- A payload may be erased, and never rewritten.
CREATE TRIGGER erase_only BEFORE UPDATE OF payload, salt ON audit_entries
  FOR EACH ROW WHEN (NEW.payload IS NOT NULL OR NEW.salt IS NOT NULL) EXECUTE FUNCTION refuse_change();
