-- MySQL dump 10.13
/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
CREATE DATABASE /*!32312 IF NOT EXISTS*/ `clinic` /*!40100 DEFAULT CHARACTER SET utf8mb4 */;
USE `clinic`;
# it's a comment
#患者表
DROP TABLE IF EXISTS `patient`;
CREATE TABLE `patient` (
  `id` bigint unsigned NOT NULL AUTO_INCREMENT COMMENT '患者ID',
  `key` varchar(20) DEFAULT 'a;b' COMMENT 'it\'s the key',
  `sex` enum('男','女') DEFAULT NULL,
  `date` date COMMENT '建档日期',
  `age` int GENERATED ALWAYS AS ((2020 - year(`date`))) VIRTUAL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `uk` (`key`(10)) USING BTREE COMMENT '唯一',
  KEY date (`date`),
  FULLTEXT KEY `ft` (`key`) /*!50100 WITH PARSER `ngram` */
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COMMENT='患者';
LOCK TABLES `patient` WRITE;
INSERT INTO `patient` VALUES (1,'x\'); CREATE TABLE ghost (a int);','男',NULL),(2,'C:\\','女',NULL);
UNLOCK TABLES;
/*!50001 DROP VIEW IF EXISTS `v_visit`*/;
/*!50001 CREATE VIEW `v_visit` AS SELECT 1 AS `who`, 1 AS `fee`*/;
CREATE TABLE `visit` (
  `id` int NOT NULL,
  `patient_id` bigint NOT NULL,
  `fee` decimal(8,2) COMMENT '诊费',
  `at` datetime NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP,
  CONSTRAINT `fk` FOREIGN KEY (`patient_id`) REFERENCES `patient` (`id`) ON DELETE CASCADE
) /*!50100 PARTITION BY RANGE (to_days(`at`)) (PARTITION p0 VALUES LESS THAN (1) COMMENT = '旧分区' ENGINE = InnoDB) */;
DELIMITER ;;
/*!50003 CREATE*/ /*!50017 DEFINER=`root`@`%`*/ /*!50003 TRIGGER `t` BEFORE INSERT ON `visit` FOR EACH ROW BEGIN SET @a=1; END */;;
CREATE DEFINER=`root`@`%` PROCEDURE `tidy`()
BEGIN
  DROP TABLE IF EXISTS visit;
  CREATE TABLE scratch (a int);
END ;;
DELIMITER ;
/*!50001 DROP VIEW IF EXISTS `v_visit`*/;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 DEFINER=`root`@`localhost` SQL SECURITY DEFINER */
/*!50001 VIEW `v_visit` AS select `p`.`id` AS `who`,`v`.`fee` AS `fee` from (`patient` `p` join `visit` `v` on((`v`.`patient_id` = `p`.`id`))) */;
