CREATE TABLE loans (genre TEXT, year INTEGER, loans INTEGER);
INSERT INTO loans VALUES
  ('Fiction', 2023, 1200), ('History', 2023, 450), ('Poetry', 2023, 90),
  ('Fiction', 2024, 1350), ('History', 2024, 400), ('Poetry', 2024, 120);
