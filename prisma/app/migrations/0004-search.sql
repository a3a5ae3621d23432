-- Postgres's own parser reads a Chinese sentence as one word, and its idea of a letter changes with the locale.
-- So letters are given here by code point.

-- Han, kana, Hangul, Thai, Lao, Myanmar and Khmer, where a word need not end at a space.
CREATE FUNCTION search_unspaced() RETURNS text LANGUAGE sql IMMUTABLE
RETURN '\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3';

-- A text's words, between spaces, without case, accents or width. A run of an unspaced script is one word.
CREATE FUNCTION search_words(content text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  letters CONSTANT text := '0-9a-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u05ff\u0620-\u0963\u0966-\u1fff\u2c00-\u2dff'
    || '\u3005-\u3007\u3041-\u30fa\u30fc-\ud7ff\U00020000-\U0003ffff';
BEGIN
  IF octet_length(content) = length(content) THEN
    RETURN regexp_replace(lower(content COLLATE "C"), '[^ 0-9a-z]+', ' ', 'g');
  END IF;
  content := normalize(regexp_replace(normalize(content, NFKD), '[\u0300-\u036f]+', '', 'g'), NFC);
  content := regexp_replace(replace(lower(content), 'ς', 'σ'), '[^ ' || letters || ']+', ' ', 'g');
  RETURN regexp_replace(content, '[' || search_unspaced() || ']+', ' \& ', 'g');
END $$;

-- The words, and of an unspaced run each character and each pair. The cuts keep it within a tsvector's limits.
CREATE FUNCTION search_terms(content text) RETURNS tsvector LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  words text := regexp_replace(left(search_words(content), 150000), '[' || search_unspaced() || ']', '\& \& \&', 'g');
BEGIN
  RETURN array_to_tsvector(array_remove(string_to_array(words, ' ')::varchar(64)[]::text[], ''));
END $$;

CREATE FUNCTION index_message() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO message_terms ("messageId", "userId", "conversationId", "createdAt", terms)
  SELECT NEW.id, "userId", id, NEW."createdAt", search_terms(NEW.text)
  FROM conversation_anchors WHERE id = NEW."conversationId"
  ON CONFLICT ("messageId") DO UPDATE SET terms = excluded.terms;
  RETURN NULL;
END $$;

-- A reply is saved twice a second while it streams, and indexed once, when it ends.
CREATE TRIGGER index_message AFTER INSERT OR UPDATE OF text, status ON messages
  FOR EACH ROW WHEN (NEW.status <> 'streaming') EXECUTE FUNCTION index_message();
