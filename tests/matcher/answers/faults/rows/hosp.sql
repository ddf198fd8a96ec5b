INSERT INTO fy VALUES ('患者甲', 'Z001', 1200), ('患者乙', 'Z002', 350);
