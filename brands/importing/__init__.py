"""From folders, zips, CSVs and uploads to brands. The admin and `arcade importbrands` share all of it."""
