CREATE TABLE `customers` (`id` int NOT NULL, `name` varchar(80), `email` varchar(80));
INSERT INTO `customers` VALUES (1,'First, Customer','one@example.org'),(2,'Second Customer','two@example.org');
CREATE TABLE `log` (`line` text);
INSERT INTO `log` VALUES ('not read');
